"""The bot, replays and the benchmark."""
