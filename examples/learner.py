"""An agent that learns two-player Three Cats from its wins and losses. Usage: learner.py [ROUNDS]

It is a linear softmax policy, trained by REINFORCE in the PettingZoo environment against the
`random` bot. It needs the `pettingzoo` extra.
"""

import sys

import numpy as np

from tresgatos import new_bot
from tresgatos.lab import simulate
from tresgatos.pettingzoo import env

LEARNING_RATE = 0.05
DISCOUNT = 0.97

table = env("three-cats", 2)
encoding = table.unwrapped.encoding
weights = np.zeros((len(encoding.actions), encoding.size + 1))


def policy(view):
    """The view's features, its legal actions, and the chance of picking each."""
    # Scaled, since the counts of cards are far larger than the ones and zeros.
    features = np.append(encoding.observe(view) / 10, 1)
    actions = list(encoding.legal(view))
    scores = weights[actions] @ features
    odds = np.exp(scores - scores.max())
    return features, actions, odds / odds.sum()


def train(rounds):
    random, rival = np.random.default_rng(0), new_bot("random", seed=0)
    usual_reward = 0.0
    for number in range(rounds):
        table.reset(seed=number, options={"dealer": number % 2})
        choices = []
        while not (table.terminations["player_0"] or table.truncations["player_0"]):
            view = table.unwrapped.view(table.agent_selection)
            if table.agent_selection == "player_0":
                features, actions, chances = policy(view)
                pick = random.choice(len(actions), p=chances)
                choices.append((features, actions, np.eye(len(actions))[pick] - chances))
                table.step(actions[pick])
            else:
                numbers = {move: action for action, move in encoding.legal(view).items()}
                table.step(numbers[rival.choose(view)])
        surprise = table.rewards["player_0"] - usual_reward
        usual_reward += surprise / 50
        for age, (features, actions, slope) in enumerate(reversed(choices)):
            weights[actions] += LEARNING_RATE * surprise * DISCOUNT**age * np.outer(slope, features)


class Learner:
    """The policy as a bot."""

    def __init__(self, seed):
        self.random = np.random.default_rng(list(seed.encode()))

    def choose(self, view):
        _, actions, chances = policy(view)
        return encoding.move(view, self.random.choice(actions, p=chances))


def measure(label, games):
    score = simulate("three-cats", [Learner, "random"], games, seed="test", workers=1).bots[0]
    low, high = score.interval
    print(f"{label}: wins {score.win_rate:.1%} against random ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 500
    measure("Untrained", rounds // 2)
    train(rounds)
    measure(f"After {rounds} rounds", rounds)
