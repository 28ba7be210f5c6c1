"""Makes the manual's pictures by playing the real program in a pseudo-terminal,
which answers as kitty does and so gets the board in pixels.

    cargo build --release && python3 assets/pictures/make.py

It needs `pip install pyte pillow`, Chromium, and the fonts DejaVu Sans Mono and Noto Color Emoji.
"""

import base64
import fcntl
import functools
import io
import os
import pty
import re
import select
import struct
import subprocess
import tempfile
import termios
import time
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).resolve().parent
PROGRAM = HERE.parents[1] / "target/release/ladders"
WIDTH, HEIGHT = 9, 18
FRAME = 0.05
ANSWERS = f"\x1bP>|kitty(0.42)\x1b\\\x1b[6;{HEIGHT};{WIDTH}t\x1b[?64c".encode()
# A command of kitty's protocol, with the further chunks of its picture.
COMMAND = re.compile(rb"((?:\x1b_G[^\x1b]*m=1;[^\x1b]*\x1b\\)*\x1b_G[^\x1b]*\x1b\\)")
CHUNK = re.compile(rb";([^\x1b]*)")
FRAME_END = b"\x1b[?2026l"
FONTS = [ImageFont.truetype(name, 15) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
BRAILLE = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]


@functools.cache
def cell(symbol, ink, paper, bold):
    image = Image.new("RGB", (WIDTH, HEIGHT), paper)
    pen, code = ImageDraw.Draw(image), ord(symbol or " ")
    if 0x2800 <= code <= 0x28FF:
        for x, y in (dot for bit, dot in enumerate(BRAILLE) if code >> bit & 1):
            left, top = round(x * WIDTH / 2), round(y * HEIGHT / 4)
            pen.rectangle((left, top, left + 2, top + 2), ink)
    elif 0x2581 <= code <= 0x2588:
        pen.rectangle((0, HEIGHT - (code - 0x2580) * HEIGHT // 8, WIDTH, HEIGHT), ink)
    else:
        pen.text((0, 0), symbol, ink, FONTS[bold])
    return image


class Terminal:
    def __init__(self, size):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.patches = Image.new("RGB", (WIDTH * size[0], HEIGHT * size[1]))

    def feed(self, output):
        *parts, rest = COMMAND.split(output)
        for text, command in zip(parts[::2], parts[1::2]):
            self.stream.feed(text)
            if png := b"".join(CHUNK.findall(command)):
                self.paste(Image.open(io.BytesIO(base64.b64decode(png))))
        self.stream.feed(rest)

    def paste(self, patch):
        """A cell that holds no character shows the patches."""
        left, top = self.screen.cursor.x, self.screen.cursor.y
        self.patches.paste(patch, (left * WIDTH, top * HEIGHT))
        for y in range(top, top + patch.height // HEIGHT):
            for x in range(left, left + patch.width // WIDTH):
                self.screen.buffer[y][x] = pyte.screens.Char("")

    def picture(self):
        image = self.patches.copy()
        for y, row in self.screen.buffer.items():
            for x, char in row.items():
                ink, paper = ("black" if color == "default" else f"#{color}" for color in (char.fg, char.bg))
                colors = (paper, ink) if char.reverse else (ink, paper)
                if char.data:
                    image.paste(cell(char.data, *colors, char.bold), (x * WIDTH, y * HEIGHT))
        return image


def record(arguments, size, script):
    """Plays `script`, a list of keys to press and seconds to watch, and gives a frame for each tick."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
    ticks = []
    with tempfile.TemporaryDirectory() as home:
        settings = {"LADDERS_HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        ends = dict(stdin=theirs, stdout=theirs, stderr=theirs)
        program = subprocess.Popen([PROGRAM, *arguments.split()], env=settings, start_new_session=True, **ends)
        select.select([ours], [], [])
        os.write(ours, ANSWERS)
        for step in script:
            if isinstance(step, str):
                os.write(ours, step.encode())
                continue
            for _ in range(round(step / FRAME)):
                output, end = b"", time.monotonic() + FRAME
                while select.select([ours], [], [], max(end - time.monotonic(), 0))[0]:
                    output += os.read(ours, 1 << 16)
                ticks.append(output)
        program.kill()
        program.wait()
    terminal, pending = Terminal(size), b""
    for output in ticks:
        whole, _, pending = (pending + output).rpartition(FRAME_END)
        terminal.feed(whole)
        yield terminal.picture()


def still(name, arguments, keys):
    script = [0.3, *(step for key in keys for step in (key, 0.1)), 0.5]
    *_, last = record(arguments, (100, 28), script)
    last.save(HERE / name, optimize=True)


def film(name, arguments, script):
    frames = list(record(arguments, (126, 36), script))[8:]
    samples = frames[:: len(frames) // 4]
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, index * frame.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=6)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / name, save_all=True, append_images=rest, duration=int(FRAME * 1000), loop=0)


def browsed(name, arguments, window, part):
    """A part of the page that the program writes, as a browser shows it."""
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "page.html"
        subprocess.run([PROGRAM, *arguments, "-o", page], check=True, capture_output=True)
        flags = ["--headless", "--no-sandbox", "--hide-scrollbars", f"--window-size={window}"]
        subprocess.run(["chromium", *flags, f"--screenshot={HERE / name}", page], check=True, capture_output=True)
    Image.open(HERE / name).crop(part).save(HERE / name, optimize=True)


film("play.gif", "--names Ada,Ben --bots 1 --rolls 4,1,5,2,6,4 --seed 12", [1.4, " ", 2.8, " ", 5.6, " ", 2.6, " ", 5])
still("duel.png", "duel --names Ada --bots 1 --rolls 4,4,8,3 --seed 12 --speed instant --coach always", "33jj")
still("series.png", "explore du-sautoy", "2" + " " * 9)
still("lesson.png", "learn mean --step 4", "")
still("chain.png", "weather", "." * 25)
still("editor.png", "edit classic", "kkkkkkkl kh")
board = HERE.parents[1] / "tests/languages/en.toml"
browsed("kit.png", ["draw", "board", board, "--paper", "a4"], "1160,1000", (40, 55, 1120, 805))
browsed("page.png", ["learn", "forgetting"], "960,900", (0, 64, 960, 736))
