"""The peers' side of `cargo bench`: each task as a practised user of the library would write it.

    peers.py TASK BOARD [PLAYERS]   prints the best time, the peak memory and an answer, as JSON
    peers.py stationary CSV         prints the best time and the stationary law
    peers.py fit CSV                prints the time, the peak memory and the counts
    peers.py watch COMMAND...       prints another program's time and peak memory

But for `goose`, a board has a d6, an exact finish, square 0 as its start, and no jump that ends on another's start.
"""

import os

for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS"):
    os.environ[variable] = "1"

import json
import resource
import subprocess
import sys
import time
import tomllib

FACES = 6
GAMES = 10_000_000


def watch(command):
    began = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, f"{command} failed"
    return {"seconds": time.perf_counter() - began, "bytes": usage.ru_maxrss * 1024}


# A child inherits its parent's peak memory, so this comes before the large imports.
if sys.argv[1] == "watch":
    print(json.dumps(min((watch(sys.argv[2:]) for _ in range(5)), key=lambda run: run["seconds"])))
    sys.exit()

import flint
import numba
import numpy as np
import pandas
import quantecon
import scipy
import scipy.sparse as sparse
import scipy.sparse.linalg as linalg
import threadpoolctl


def moves(landing):
    """For each square where a marker rests, where each face leads. The goal is the last number."""
    goal = len(landing) - 1
    rests = landing == np.arange(goal + 1)
    squares = np.flatnonzero(rests)[:-1, None]
    targets = squares + np.arange(1, FACES + 1)
    return (np.cumsum(rests, dtype=np.int32) - 1)[landing[np.where(targets > goal, squares, targets)]]


def chain(to, size):
    """Q from a row of targets a state. A target of `size` ends the game."""
    starts = np.arange(0, to.size + 1, FACES, dtype=np.int32)
    shape = (size, size + 1)
    return sparse.csr_array((np.full(to.size, 1 / FACES), to.ravel(), starts), shape)[:, :size]


def dense(landing):
    to = moves(landing)
    size = len(to)
    cells = (np.arange(size)[:, None] * (size + 1) + to).ravel()
    p = np.bincount(cells, minlength=size * (size + 1)).reshape(size, size + 1) / FACES
    q, ends = p[:, :size], p[:, size:]
    means = np.linalg.solve(np.eye(size) - q, np.ones(size))
    for _ in range(4):
        ends, q = np.hstack([ends, q @ ends]), q @ q
    block, here, chances = np.hstack([q, ends, q.sum(1)[:, None]]), np.eye(size)[0], []
    while True:
        row = here @ block
        here = row[:size]
        chances.append(row[size:-1])
        if row[-1] < 1e-12:
            return [means[0], np.concatenate(chances)[99]]


def fractions(landing):
    to = moves(landing)
    size = len(to)
    matrix = flint.fmpq_mat(size, size)
    for state, row in enumerate(to.tolist()):
        matrix[state, state] = FACES - row.count(state)
        for target in set(row) - {state, size}:
            matrix[state, target] = -row.count(target)
    return str(matrix.solve(flint.fmpq_mat(size, 1, [FACES] * size))[0, 0])


def direct(landing):
    to = moves(landing)
    system = sparse.eye_array(len(to), format="csr") - chain(to, len(to))
    return [linalg.spsolve(system, np.ones(len(to)), permc_spec="NATURAL")[0]]


def iterative(landing):
    to = moves(landing)
    system = sparse.eye_array(len(to), format="csr") - chain(to, len(to))
    upper = sparse.triu(system, format="csc")
    sweep = linalg.splu(upper, permc_spec="NATURAL", diag_pivot_thresh=0, relax=1, panel_size=1)
    smoother = linalg.LinearOperator(system.shape, sweep.solve, dtype=float)
    means, failed = linalg.bicgstab(system, np.ones(len(to)), rtol=1e-10, M=smoother)
    assert not failed
    return [means[0]]


def bumping(landing, players):
    """The first seat's chance. A state lists the mover first, and a turn rotates the list."""
    to = moves(landing)
    size = len(to)
    count = size**players
    mover, *rivals = np.indices((size,) * players, dtype=np.int32).reshape(players, -1)
    lands = to[mover]
    moved, index = lands != mover[:, None], 0
    for rival in rivals:
        index = index * size + np.where(moved & (lands == rival[:, None]), 0, rival[:, None])
    wins = lands == size
    q = chain(np.where(wins, count, index * size + lands).astype(np.int32), count)
    return first_seat(q, wins.mean(1), players)


def first_seat(q, wins_at_once, players):
    """Its chance from joint state 0, where each step of `q` passes the turn."""
    count = len(wins_at_once)

    def apply(chances):
        seats = chances.reshape(players, count)
        return np.concatenate([seats[seat] - q @ seats[seat - 1] for seat in range(players)])

    system = linalg.LinearOperator((players * count,) * 2, apply, dtype=float)
    at_once = np.concatenate([wins_at_once, np.zeros((players - 1) * count)])
    chances, failed = linalg.bicgstab(system, at_once, x0=np.full(players * count, 1 / players), rtol=1e-11)
    assert not failed
    return [chances[0]]


def goose(board, players):
    """The same for the Game of the Goose. A stance is a square, and whether its marker waits there."""
    goal, inns = board["goal"], board["squares"]["miss_turn"]
    jumps = {int(start): end for start, end in (board["ladders"] | board["snakes"]).items()}
    geese, holds = ([int(at) for at, effect in board["effects"].items() if kind in effect] for kind in ("repeat", "hold"))
    opening = board["rules"]["opening"]
    throws = [(total, None, 6 - abs(total - 7) - 2 * sum(sum(map(int, dice.split("+"))) == total for dice in opening)) for total in range(2, 13)]
    throws += [(sum(map(int, dice.split("+"))), end, 2) for dice, end in opening.items()]
    throws = [throw for throw in throws if throw[2]]

    def rest(start, total, opens):
        at = start
        while True:
            at = opens if at == 0 and opens else at + total
            if at > goal:
                at, total = 2 * goal - at, -total
            if at == start:
                return None
            if at not in geese:
                return jumps.get(at, at)

    stances = [(at, False) for at in range(goal) if at not in geese and at not in jumps]
    stances += [(at, True) for at in inns + holds]
    size, number = len(stances), {stance: index for index, stance in enumerate(stances)}
    lands, moved = np.zeros((2, size, len(throws)), dtype=np.int32)
    for own, (start, waits) in enumerate(stances):
        for column, (total, opens, _) in enumerate(throws):
            at = None if waits else rest(start, total, opens)
            stays = number[start, waits and start in holds]
            lands[own, column] = stays if at is None else size if at == goal else number[at, at in inns + holds]
            moved[own, column] = at is not None
    squares = np.array([at for at, _ in stances] + [goal], dtype=np.int32)
    is_held = np.array([waits and at in holds for at, waits in stances] + [False])
    freed = np.array([number[at, waits and at in inns] for at, waits in stances], dtype=np.int32)

    count = size**players
    mover, *rivals = np.indices((size,) * players, dtype=np.int32).reshape(players, -1)
    to, has_moved = lands[mover], moved[mover] == 1
    target, index, is_taken, all_held = squares[to], 0, False, is_held[to]
    for rival in rivals:
        meets = has_moved & (target == squares[rival][:, None])
        after = np.where(meets & is_held[to], freed[rival][:, None], rival[:, None])
        index, is_taken, all_held = index * size + after, is_taken | meets, all_held & is_held[after]
    wins = to == size
    to = np.where(is_taken & ~is_held[to], mover[:, None], to)
    chances = np.array([ways / 36 for *_, ways in throws])
    onward = np.where(wins | all_held, count, index * size + to).astype(np.int32)
    starts = np.arange(0, onward.size + 1, len(throws), dtype=np.int32)
    q = sparse.csr_array((np.tile(chances, count), onward.ravel(), starts), (count, count + 1))[:, :count]
    return first_seat(q, wins @ chances, players)


def plan(landing):
    """The fewest expected rolls with a choice of d3 or d6. The goal has one action, which stays there."""
    to = moves(landing)
    size = len(to)
    targets = np.append(np.hstack([to[:, :3], to]), size)
    chances = np.append(np.tile([1 / 3] * 3 + [1 / 6] * 6, size), 1)
    starts = np.concatenate([[0], np.cumsum(np.append(np.tile([3, 6], size), 1))])
    q = sparse.csr_matrix((chances, targets, starts), (2 * size + 1, size + 1))
    pairs = np.arange(2 * size + 1)
    rewards = np.append(-np.ones(2 * size), 0)
    problem = quantecon.markov.DiscreteDP(rewards, q, 1 - 1e-12, pairs // 2, pairs % 2)
    return [-problem.solve(method="policy_iteration").v[0]]


@numba.njit
def play(landing, games):
    goal, rolls = len(landing) - 1, 0
    for _ in range(games):
        square = 0
        while square != goal:
            target = square + np.random.randint(1, FACES + 1)
            square = landing[target] if target <= goal else square
            rolls += 1
    return rolls / games


def simulate(landing):
    return [play(landing, GAMES)]


def run(task, path, *players):
    with open(path, "rb") as file:
        board = tomllib.load(file)
    landing = np.arange(board["goal"] + 1, dtype=np.int32)
    for start, end in (board["ladders"] | board["snakes"]).items():
        landing[int(start)] = end
    if task == "simulate":
        play(landing, 1)
    if task == "plan":
        plan(landing)
    idle = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    times = []
    while sum(times) < 1:
        began = time.perf_counter()
        answer = globals()[task](board if task == "goose" else landing, *map(int, players))
        times.append(time.perf_counter() - began)
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - idle
    return {"seconds": min(times), "bytes": grown * 1024, "answer": answer}


def stationary(path):
    """The stationary law of the matrix in a CSV file of fractions."""
    with open(path) as file:
        cells = [[cell.partition("/") for cell in line.strip().split(",")] for line in file]
    p = np.array([[int(above) / int(below or 1) for above, _, below in row] for row in cells])
    quantecon.gth_solve(np.eye(2)[::-1])
    times = []
    while sum(times) < 1:
        began = time.perf_counter()
        law = quantecon.gth_solve(p)
        times.append(time.perf_counter() - began)
    return {"seconds": min(times), "answer": law.tolist()}


def fit(path):
    """The counts of the moves in the column `weather` of a sheet."""
    idle = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    began = time.perf_counter()
    codes, states = pandas.factorize(pandas.read_csv(path, usecols=["weather"])["weather"])
    size = len(states)
    counts = np.bincount(codes[:-1] * size + codes[1:], minlength=size * size)
    seconds = time.perf_counter() - began
    grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - idle
    return {"seconds": seconds, "bytes": grown * 1024, "answer": counts.reshape(size, size).tolist()}


def versions():
    kernels = {pool["architecture"] for pool in threadpoolctl.threadpool_info() if pool["user_api"] == "blas"}
    assert not kernels & {"Prescott", "Katmai", "Nehalem"}, "a slow BLAS kernel: set OPENBLAS_CORETYPE=Haswell"
    libraries = ", ".join(f"{module.__name__} {module.__version__}" for module in (np, scipy, flint, numba, quantecon, pandas))
    return f"{libraries}; BLAS kernel {' and '.join(kernels)}"


task = {"versions": versions, "stationary": stationary, "fit": fit}.get(sys.argv[1])
print(json.dumps(task(*sys.argv[2:]) if task else run(*sys.argv[1:])))
