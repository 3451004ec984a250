"""Environments whose rules are written once, and compiled by Numba for the CPU and for CUDA."""
