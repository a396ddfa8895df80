"""What players say and do to each other outside the rules of a zone: chat, commands and moderation."""
