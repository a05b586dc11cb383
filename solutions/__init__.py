"""The mathematics: the formula language, exact arithmetic, rounding bands and worked steps."""

from .analysis import Analysis, Extras, analyse_correlations, analyse_data
from .errors import ByhandError

__all__ = ["Analysis", "ByhandError", "Extras", "analyse_correlations", "analyse_data"]
