"""CMA-ES evolves a weight for each square, by games against a piece counter. It needs `pip install cma`."""

import cma
import numpy as np
from numpy.typing import NDArray

import damier

COUNTER = damier.Network.paper(np.zeros(5046), king_value=1.5)


def player(squares: NDArray[np.float64]) -> damier.Network:
    """The piece counter, plus one chain of nodes that begins with the one that sees the whole board."""
    arrays = COUNTER.arrays()
    arrays["first_weights"][-1] = squares
    arrays["second_weights"][0, -1] = arrays["third_weights"][0, 0] = arrays["output_weights"][0, 0] = 1
    return damier.Network.from_arrays(arrays)


def scores(players: list[damier.Network], openings: list[damier.Board]) -> NDArray[np.float64]:
    """Each player's share of the points, with both colours. A game that is drawn by its length counts by its lead."""

    def for_black(pairs: list[tuple[damier.Network, damier.Network]]) -> NDArray[np.float64]:
        games = damier.play_games(pairs, openings, depth=2, max_moves=50)
        return np.asarray(np.where(games.results == 0, np.tanh(games.leads / 2), games.results).mean(axis=1))

    as_black = for_black([(network, COUNTER) for network in players])
    as_white = for_black([(COUNTER, network) for network in players])
    return 0.5 + (as_black - as_white) / 4


strategy = cma.CMAEvolutionStrategy(np.zeros(32), 0.05, {"seed": 1, "verbose": -9})
for generation in range(20):
    candidates = strategy.ask()
    openings = damier.random_openings(20, seed=generation)
    strategy.tell(candidates, (-scores([player(squares) for squares in candidates], openings)).tolist())

champion = player(strategy.mean)
print(f"The champion scores {scores([champion], damier.load_openings('3move'))[0]:.0%} against the piece counter.")
