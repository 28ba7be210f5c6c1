"""Makes the manual's pictures by playing the real program in a pseudo-terminal.

    cargo build --release && python3 assets/pictures/make.py

It needs `pip install pyte pillow`, and the font DejaVu Sans Mono.
"""

import fcntl
import functools
import os
import pty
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
FRAME = 0.06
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


def picture(rows):
    image = Image.new("RGB", (WIDTH * len(rows[0]), HEIGHT * len(rows)))
    for y, row in enumerate(rows):
        for x, char in enumerate(row):
            ink, paper = ("black" if color == "default" else f"#{color}" for color in (char.fg, char.bg))
            colors = (paper, ink) if char.reverse else (ink, paper)
            image.paste(cell(char.data, *colors, char.bold), (x * WIDTH, y * HEIGHT))
    return image


def record(arguments, size, script):
    """Plays `script`, a list of keys to press and seconds to watch, and gives a frame for each tick."""
    ours, theirs = pty.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
    screen, frames = pyte.Screen(*size), []
    stream = pyte.ByteStream(screen)
    with tempfile.TemporaryDirectory() as home:
        settings = {"LADDERS_HOME": home, "TERM": "xterm-256color", "COLORTERM": "truecolor"}
        ends = dict(stdin=theirs, stdout=theirs, stderr=theirs)
        program = subprocess.Popen([PROGRAM, *arguments.split()], env=settings, start_new_session=True, **ends)
        select.select([ours], [], [])
        for step in script:
            if isinstance(step, str):
                os.write(ours, step.encode())
                continue
            for _ in range(round(step / FRAME)):
                time.sleep(FRAME)
                while select.select([ours], [], [], 0.001)[0]:
                    stream.feed(os.read(ours, 1 << 16))
                frames.append([[screen.buffer[y][x] for x in range(size[0])] for y in range(size[1])])
        program.terminate()
        program.wait()
    return frames


def still(name, arguments, keys):
    script = [0.3, *(step for key in keys for step in (key, 0.1)), 0.5]
    picture(record(arguments, (100, 28), script)[-1]).quantize(255).save(HERE / name, optimize=True)


def film(name, arguments, script):
    frames = [picture(rows) for rows in record(arguments, (126, 36), script)]
    samples = frames[:: len(frames) // 4]
    strip = Image.new("RGB", (frames[0].width, frames[0].height * len(samples)))
    for index, frame in enumerate(samples):
        strip.paste(frame, (0, index * frame.height))
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / name, save_all=True, append_images=rest, duration=int(FRAME * 1000), loop=0)


film("play.gif", "--names Ada,Ben --bots 1 --rolls 4,1,5,2,6,4 --seed 12", [1, " ", 2.4, " ", 4.2, " ", 2.3, " ", 4.8, "f", 7])
still("series.png", "explore du-sautoy", "2" + " " * 9)
still("lesson.png", "learn 2", " " * 5)
still("editor.png", "edit classic", "kkkkkkkl kh")
