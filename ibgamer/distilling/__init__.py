"""Teaches Laya a version's rules. The student sees states and the action chosen in each, and nothing else."""
