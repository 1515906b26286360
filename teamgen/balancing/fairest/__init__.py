from teamgen.balancing.fairest.search import search

__all__ = ["search"]
