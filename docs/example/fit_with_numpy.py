"""Least squares fits a weight for each piece on each square to self-play. The model then plays in the engine."""

import numpy as np

import damier

teacher = damier.Network()
samples = damier.play_games([(teacher, teacher)], damier.random_openings(500, seed=1), nodes=100).samples
# Or those of a run: samples = damier.load_samples("runs/first")

undecided = np.abs(samples.scores) < 300
planes = damier.observe(samples.positions[undecided]).astype(float)
pieces = planes.sum(axis=2)
inputs = np.column_stack([planes.reshape(-1, 128), pieces[:, :2] - pieces[:, 2:]])
penalty = np.diag([10.0] * 128 + [0, 0])  # Ridge regression, which leaves the values of a man and a king free.
fitted = np.linalg.solve(inputs.T @ inputs + penalty, inputs.T @ (samples.scores[undecided] / 100))

# The smallest strong network. Its one node multiplies two sums that are clipped to [0, 1]: here the model's, and 1.
SPAN = 4
first_node = np.eye(32)[:1]
model = damier.Network.from_arrays(
    {
        "first_weights": np.column_stack([fitted[:128] / SPAN, np.zeros(128)])[:, :, None],
        "first_biases": [[0.5], [1.0]],
        "second_weights": first_node[:, :, None],
        "second_biases": np.zeros((1, 32)),
        "output_weights": SPAN * first_node,
        "output_bias": [-SPAN / 2],
        "man_value": fitted[128:129],
        "king_value": fitted[129:],
    }
)

ours = damier.Engine(weights=model, hash=1)
counter = damier.Engine(weights=damier.Network.paper(np.zeros(5046), king_value=1.5), hash=1)
points = []
for number, board in enumerate(damier.load_openings("2move")):
    colour = damier.BLACK if number % 2 == 0 else damier.WHITE
    while (outcome := board.outcome()) is None:
        move = (ours if board.turn == colour else counter).search(board, nodes=500).move
        assert move is not None
        board.push(move)
    points.append(0.5 if outcome.winner is None else float(outcome.winner == colour))
print(f"Fitted to {len(inputs)} positions, the model scores {np.mean(points):.0%} against the piece counter.")
