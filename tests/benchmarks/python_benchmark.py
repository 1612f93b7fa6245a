"""Measures the Python package beside the programs of a build, and beside pydraughts if that can be imported.

Usage: python tests/benchmarks/python_benchmark.py BUILD [WORD]      WORD picks the sections with it in their name.
Rates are for a second of processor time. Each is the best of a few turns, in which the rivals alternate.
"""

import importlib.util
import json
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

import damier

PAPER_NETWORK = Path(__file__).resolve().parents[2] / "weights/paper.net"
TURNS = 3


def processor_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_of(*rivals: Callable[[], int]) -> list[tuple[int, float]]:
    """For each rival, the work that it counted and its least seconds."""
    turns: list[list[tuple[int, float]]] = [[] for _ in rivals]
    for _ in range(TURNS):
        for rival, its_turns in zip(rivals, turns, strict=True):
            start = processor_seconds()
            its_turns.append((rival(), processor_seconds() - start))
    return [min(its_turns, key=lambda turn: turn[1]) for its_turns in turns]


def output_of(*command: object, text: str = "") -> str:
    return subprocess.run(list(map(str, command)), input=text, capture_output=True, text=True, check=True).stdout


def our_random_games(games: int) -> int:
    lots, moves = random.Random(1), 0
    for _ in range(games):
        board = damier.Board()
        while not board.is_game_over():
            board.push(lots.choice(board.legal_moves))
            moves += 1
    return moves


def pydraughts_random_games(games: int) -> int:
    import draughts

    lots, moves = random.Random(1), 0
    for _ in range(games):
        board = draughts.Board("english")
        while not board.is_over():
            board.push(lots.choice(board.legal_moves()))
            moves += 1
    return moves


def one_board(_programs: Path) -> None:
    has_peer = importlib.util.find_spec("draughts") is not None
    for games in (10, 5000):
        rivals = [partial(our_random_games, games)] + [partial(pydraughts_random_games, min(games, 10))] * has_peer
        ours, *peers = (moves / seconds for moves, seconds in best_of(*rivals))
        beside = "".join(f", {ours / peer:.0f} times pydraughts' {peer:,.0f}" for peer in peers)
        print(f"{games} random games: {ours:,.0f} moves a second{beside}")


def step_batch(size: int, steps: int, counts_moves: bool) -> int:
    batch, moves = damier.Batch(size, seed=1), 0
    for _ in range(steps):
        before = batch.turns() if counts_moves else None
        done = batch.step(batch.random_actions()).done
        if counts_moves:
            moves += int((done | (batch.turns() != before)).sum())
    return moves


def batches(_programs: Path) -> None:
    for size, steps in ((16, 20_000), (1024, 2000), (65_536, 100)):
        [(_, seconds)] = best_of(partial(step_batch, size, steps, False))
        moves = step_batch(size, steps, True)  # The hops of one jump count once.
        print(f"A batch of {size:,}, with observations and masks: {moves / seconds:,.0f} moves a second")


def trainers_generations(programs: Path, depth: int, generations: int, threads: int) -> int:
    with tempfile.TemporaryDirectory() as folder:
        flags = f"--depth {depth} --generations {generations} --threads {threads} --measure-every 0 --sample-games 0"
        steps = ["--initial-step", 0, "--king-step", 0]
        output_of(programs / "damier-train", "evolve", "--from", PAPER_NETWORK, "--out", folder, *steps, *flags.split())
        return sum(json.loads(line)["plies"] for line in (Path(folder) / "log.jsonl").read_text().splitlines())


def our_generations(depth: int, generations: int, threads: int) -> int:
    source, lots, plies = damier.Network(PAPER_NETWORK), np.random.default_rng(1), 0
    weights, king_value = source.paper_weights(), float(source.arrays()["king_value"])
    for _ in range(generations):
        field = [damier.Network.paper(weights + 0 * lots.normal(size=5046), king_value) for _ in range(30)]
        pairs = [(black, field[white]) for black in field for white in lots.choice(30, 5, replace=False)]
        plies += int(damier.play_games(pairs, depth=depth, threads=threads).plies.sum())
    return plies


def games_between_networks(programs: Path) -> None:
    """The paper's generations, with steps of zero so that both play the same games."""
    for depth, generations in ((2, 10), (4, 1)):
        for threads in (1, 2):
            (plies, ours), (their_plies, theirs) = best_of(
                partial(our_generations, depth, generations, threads),
                partial(trainers_generations, programs, depth, generations, threads),
            )
            assert plies == their_plies
            rate = 150 * generations / ours
            print(
                f"Games at depth {depth}, threads={threads}: {rate:,.0f} a second, {theirs / ours:.0%} of the trainer's"
            )


def programs_searches(programs: Path, boards: list[damier.Board], nodes: int) -> int:
    commands = "".join(f"position fen {board.fen()}\ngo nodes {nodes}\n" for board in boards)
    lines = output_of(programs / "damier", text="isready\n" + commands).split("\nbestmove")[:-1]
    return sum(int(line.rpartition(" nodes ")[2].split()[0]) for line in lines)


def our_searches(boards: list[damier.Board], nodes: int) -> int:
    engine = damier.Engine()
    engine.new_game()
    return sum(engine.search(board, nodes=nodes).nodes for board in boards)


def searches(programs: Path) -> None:
    for count, nodes in ((3000, 1000), (3, 2_000_000)):
        boards = damier.random_openings(count, seed=1)
        (searched, ours), (their_nodes, theirs), (_, our_start), (_, their_start) = best_of(
            partial(our_searches, boards, nodes),
            partial(programs_searches, programs, boards, nodes),
            partial(our_searches, [], nodes),
            partial(programs_searches, programs, [], nodes),
        )
        assert searched == their_nodes
        rate, share = searched / (ours - our_start), (theirs - their_start) / (ours - our_start)
        print(f"Searches of {nodes:,} nodes: {rate:,.0f} nodes a second, {share:.0%} of the program's")


def start(_programs: Path) -> None:
    script = """
import time
def report(name, start):
    megabytes = int(open("/proc/self/statm").read().split()[1]) * 4096 / 2**20
    print(f"{name}: {1000 * (time.process_time() - start):.0f} ms, and Python then holds {megabytes:.0f} MB")
start = time.process_time()
import damier
report("import damier", start)
start = time.process_time()
engine = damier.Engine()
report("damier.Engine()", start)
"""
    print(output_of(sys.executable, "-c", script), end="")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    for section in (start, one_board, batches, games_between_networks, searches):
        if "".join(sys.argv[2:]) in section.__name__:
            section(Path(sys.argv[1]) / "bin")
