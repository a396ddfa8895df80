"""The pure simulation: a zone is a function of its content, its seed and its inputs."""
