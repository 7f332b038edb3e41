"""Clay heads. Each is modelled about a skull whose radius is 1."""

from numpy.random import Generator

from training.clay.joints import HERE, Joint
from training.clay.stuffs import DARK, IVORY, MOUTH, Grain, Stuff, dyed, metal
from training.clay.trimmings import shaggy


def face(rng: Generator, head: Joint, brutish: bool) -> None:
    hair = head.of(dyed(rng, Grain.FUR, 0.08).shaded(rng.uniform(0.3, 1.1)))
    jaw = rng.uniform(0.7, 0.95) if brutish else rng.uniform(0.58, 0.72)
    head.ball((0, 0.15, -0.08), (0.84, 0.92, 1))
    head.ball((0, -0.45, 0.25), (jaw, 0.75, 0.66))
    head.ball((0, -0.98, 0.62), (0.3, 0.22, 0.24))
    nose = rng.uniform(0.12, 0.24 if brutish else 0.16)
    head.rod((0, 0.1, 0.86), (0, -0.3, rng.uniform(0.98, 1.2)), 0.08, nose)
    gape = rng.choice([0.04, 0.04, 0.18])
    head.of(MOUTH).ball((0, -0.66, 0.83), (rng.uniform(0.26, 0.42), gape, 0.13))
    if gape > 0.1:
        head.of(IVORY).ball((0, -0.57, 0.88), (0.24, 0.05, 0.1))
    frown, ears, tusked = rng.uniform(-0.02, 0.14), rng.uniform(0.2, 1.1), rng.random() < 0.4
    for half in head.sides():
        half.of(head.stuff.shaded(0.55)).ball((0.35, 0.07, 0.73), (0.25, 0.17, 0.16))
        half.of(IVORY).ball((0.35, 0.05, 0.8), (0.17, 0.085, 0.12))
        half.of(DARK).ball((0.34, 0.05, 0.87), 0.08)
        half.of(hair.stuff).rod((0.14, 0.25 - frown, 0.92), (0.56, 0.3, 0.72), 0.07, 0.045)
        half.ball((0.42, -0.25, 0.58), (0.27, 0.2, 0.26))
        half.ball((0.84, -0.08, -0.05), (0.1, 0.27, 0.17))
        if brutish:
            half.rod((0.82, 0, -0.05), (0.9 + ears, 0.4, -0.3), 0.22, 0.03)
        if brutish and tusked:
            half.of(IVORY).rod((0.3, -0.72, 0.85), (0.38, -0.35, 1), 0.08, 0.02)
    if rng.random() < 0.3:
        hair.rod((0, -0.95, 0.42), (0, -rng.uniform(1.1, 2.4), 0.9), 0.52, 0.2)
        hair.ball((0, -0.52, 0.88), (0.42, 0.1, 0.14))
    _headgear(rng, head, hair)
    if rng.random() < (0.25 if brutish else 0.06):
        _horns(rng, head)


def _headgear(rng: Generator, head: Joint, hair: Joint) -> None:
    worn = rng.choice(["hair", "locks", "helm", "visor", "hood", "hat", "none"], p=_WORN)
    if worn in ("hair", "locks", "hat"):
        hair.ball((0, 0.35, -0.22), (0.94, 0.9, 1.02))
        shaggy(rng, hair, (0, 0.4, -0.35), (0.85, 0.75, 0.8), 14, 0.5)
    if worn == "locks":
        long = rng.uniform(1, 2.6)
        for x, z in ((-0.75, -0.2), (-0.4, -0.7), (0, -0.8), (0.4, -0.7), (0.75, -0.2)):
            hair.rod((x * 0.9, 0.2, z), (x * 1.3, -long, z * 1.4), 0.4, 0.22)
    if worn in ("helm", "visor"):
        helm = head.of(metal(rng, Grain.SKIN))
        helm.ball((0, 0.55, -0.08), (0.98, rng.uniform(0.7, 1.1), 1.1))
        helm.rod((0, 0.3, -0.35), (0, -0.4, -0.45), 0.85, 0.9)
        helm.rod((0, 0.5, 1), (0, -0.2, 1.12), 0.09, 0.07)
        if worn == "visor":
            helm.rod((0, 0.3, 0.08), (0, -0.5, 0.15), 1.02, 1)
            for half in head.of(DARK).sides():
                half.rod((0.12, 0.05, 1.12), (0.6, 0.07, 0.92), 0.08, 0.07)
    cloth = head.of(dyed(rng, Grain.FOLDS))
    if worn == "hood":
        cloth.ball((0, 0.15, -0.35), (1.15, 1.35, 1.12))
        cloth.rod((0, 0, -0.5), (0, -1, -0.7), 1, 0.9)
    if worn == "hat":
        cloth.ball((0, 0.7, 0), (1.6, 0.12, 1.6))
        cloth.rod((0, 1, -0.1), (0, rng.uniform(1.1, 2.8), -0.5), 0.7, 0.1)


_WORN = (0.25, 0.2, 0.15, 0.08, 0.1, 0.04, 0.18)


def skull(head: Joint) -> None:
    head.ball((0, 0.2, -0.05), (0.85, 0.88, 1))
    head.ball((0, -0.55, 0.4), (0.52, 0.6, 0.5))
    head.of(DARK).ball((0, -0.28, 0.86), (0.11, 0.17, 0.1))
    head.of(DARK).ball((0, -0.7, 0.72), (0.42, 0.12, 0.2))
    for half in head.sides():
        half.of(DARK).ball((0.35, 0.05, 0.74), 0.24)
        half.ball((0.55, -0.28, 0.55), 0.18)
        for x in (0.07, 0.2, 0.32):
            half.rod((x, -0.58, 0.95 - x / 3), (x, -0.8, 0.93 - x / 3), 0.05, 0.045)


def muzzle(rng: Generator, head: Joint, scaly: bool) -> None:
    long = rng.uniform(1.3, 2.6) if scaly else rng.uniform(0.9, 2.2)
    blunt, gape = rng.uniform(0.3, 0.52), rng.choice([0.05, 0.05, 0.35, 0.65])
    head.ball(HERE, (0.88, 0.8 if scaly else 0.92, 1.05))
    snout = head.of(head.stuff.shaded(rng.uniform(0.8, 1.35)))
    snout.rod((0, -0.08, 0.5), (0, -0.25, long), 0.6, blunt)
    jaw = snout.at(0, -0.5, 0.2).turned(gape)
    jaw.rod(HERE, (0, -0.08, long - 0.3), 0.42, blunt * 0.55)
    jaw.of(MOUTH).rod((0, 0.15, 0.3), (0, 0.05, long - 0.35), 0.36, blunt * 0.45)
    if not scaly:
        head.of(DARK).ball((0, -0.1, long + blunt * 0.75), (0.24, 0.18, 0.16))
    iris = Stuff((0.9, rng.uniform(0.2, 0.8), 0.1), gloss=0.6) if rng.random() < 0.6 else DARK
    ear = rng.uniform(0.7, 1.4), rng.uniform(0.6, 1.7), rng.uniform(-0.7, -0.1)
    for half in head.sides():
        half.of(DARK).ball((0.53, 0.28, 0.64), (0.19, 0.14, 0.2))
        half.of(iris).ball((0.57, 0.28, 0.69), 0.12)
        half.of(DARK).ball((0.62, 0.28, 0.75), 0.065)
        half.rod((0.3, 0.4, 0.8), (0.65, 0.52, 0.4), 0.12, 0.14)
        half.of(DARK).ball((blunt * 0.45, -0.08, long + blunt * 0.7), 0.08)
        if not scaly:
            half.rod((0.55, 0.65, -0.25), ear, 0.34, 0.1)
            half.of(head.stuff.shaded(0.4)).rod((0.6, 0.75, -0.05), ear, 0.18, 0.06)
        for at in range(5 if gape > 0.1 else 0):
            x, z = blunt * 0.7 + at * 0.03, long * (1 - at * 0.12)
            half.of(IVORY).rod((x, -0.5, z), (x, -0.85, z), 0.07, 0.015)
    if rng.random() < (0.7 if scaly else 0.22):
        _horns(rng, head)


def beak(rng: Generator, head: Joint) -> None:
    head.ball(HERE, (0.85, 0.92, 1.1))
    horn = head.of(Stuff((0.85, 0.68, 0.25), gloss=0.3).shaded(rng.uniform(0.25, 1.1)))
    horn.at(0, -0.05, 0.8).turned(-1.7).curve(rng.uniform(1, 2), 0.45, 0.04, (rng.random(), 0, 0))
    for half in head.sides():
        half.of(horn.stuff).ball((0.6, 0.25, 0.5), 0.2)
        half.of(DARK).ball((0.68, 0.26, 0.56), 0.14)


def _horns(rng: Generator, head: Joint) -> None:
    stuff, long = IVORY.shaded(rng.uniform(0.25, 1)), rng.uniform(0.9, 2.4)
    back, out, bend = rng.uniform(1.8, 3), rng.uniform(0.2, 1.2), rng.normal(0, 0.8)
    for half in head.of(stuff).sides():
        half.at(0.5, 0.6, -0.1).turned(back, 0, -out).curve(long, 0.24, 0.03, (bend, 0, -0.6))
