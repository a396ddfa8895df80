"""Bots that play through the real protocol, as a load test."""

from gridhold_client.bots.swarm import Plan, Swarm
from gridhold_client.bots.tally import Tally

__all__ = ["Plan", "Swarm", "Tally"]
