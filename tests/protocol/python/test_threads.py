import contextlib
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import played

import damier
from damier import Board, Engine, Network

FOR_EVER = 10**15
ENDLESS: dict[str, Callable[[], object]] = {
    "search": lambda: Engine(hash=1).search(Board(), nodes=FOR_EVER),
    "search with helpers": lambda: Engine(hash=1, threads=2).search(Board(), nodes=FOR_EVER),
    "solve": lambda: Engine(hash=1).solve(Board(), nodes=FOR_EVER),
    "perft": lambda: Board().perft(24),
    "label": lambda: damier.label([Board()], nodes=FOR_EVER),
    "label, where the first job is short": lambda: damier.label([Board("B:W32:B28"), Board()], nodes=FOR_EVER),
    "paper's games": lambda: damier.play_games([(Network(), Network())] * 100_000, depth=6),
    "engine's games": lambda: damier.play_games([(Network(), Network())] * 100_000, nodes=10_000, threads=1),
    "batch": lambda: damier.Batch(64, opponent=10, nodes=FOR_EVER),
}


def interrupt(work: Callable[[], object]) -> None:
    """The timer's thread can send Ctrl-C only if the work has released the interpreter's lock."""
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background ignores it.
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.join()
        signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_stops_endless_work(name: str) -> None:
    interrupt(ENDLESS[name])


def test_an_interrupted_engine_searches_again() -> None:
    engine = Engine(hash=1)
    interrupt(lambda: engine.search(Board(), nodes=FOR_EVER))
    assert engine.search(Board(), depth=4).depth == 4


def test_an_interrupted_step_changes_no_game() -> None:
    # The first move is forced, so the batch is made at once.
    batch = damier.Batch(8, opponent=10, nodes=FOR_EVER, openings=[played("11-15 22-18")], seed=1)
    before = [batch.board(game).move_stack for game in range(8)]
    interrupt(lambda: batch.step(batch.random_actions()))
    assert [batch.board(game).move_stack for game in range(8)] == before


def test_a_signals_handler_cannot_enter_the_search_that_it_interrupts() -> None:
    engine = Engine(hash=1)
    earlier = signal.signal(signal.SIGUSR1, lambda *_: engine.new_game())
    threading.Timer(0.1, signal.raise_signal, [signal.SIGUSR1]).start()
    with pytest.raises(damier.Error, match="still busy"):
        engine.search(Board(), nodes=FOR_EVER)
    signal.signal(signal.SIGUSR1, earlier)


def test_threads_share_an_engine_a_board_and_a_batch() -> None:
    engine, board, batch, tables = Engine(hash=1), Board(), damier.Batch(8, opponent=1), damier.Tables()

    def work(number: int) -> bool:
        own = played("11-15" if number % 2 else "")
        engine.configure(hash=1 + number % 2, multipv=1 + number % 3)
        with contextlib.suppress(damier.Error, IndexError):  # Another thread may have moved first.
            board.push(engine.search(board, nodes=300).pv[0]) if number % 5 else board.pop()
        with contextlib.suppress(damier.Error):
            batch.step(batch.random_actions())
        tables.result(board)
        return engine.search(own, nodes=300).move in own.legal_moves

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, range(300)))
    assert played(" ".join(map(str, board.move_stack))) == board


def test_a_daemon_thread_that_still_searches_lets_python_exit() -> None:
    script = """
import damier, threading, time
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.3)
slow, engine = Slow(), damier.Engine(hash=1)
threading.Thread(target=engine.search, args=[damier.Board()], kwargs={"depth": 100}, daemon=True).start()
time.sleep(0.05)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
