"""MiniGrid's rules, view and level generators as kernels."""
