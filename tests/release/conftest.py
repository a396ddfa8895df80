collect_ignore = ["0.1.0"]  # its tests run on copies, in test_worlds.py
