"""What authors touch: `Monster`, `Hero`, and what a verb knows of the coroutine that called it."""
