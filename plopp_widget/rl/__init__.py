"""Plopp for reinforcement learning."""
