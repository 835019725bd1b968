def mark() -> None:
    pass
