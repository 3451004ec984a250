"""Every shipped method, to subclass or to read. These names are kept in every later release."""

from ..combine.airs import AIRS
from ..combine.hire import HIRE, E3BTimesRND, NGUPlusRE3
from ..demonstrations.ele import ELE
from ..language.dllm import DLLM
from ..language.eager import EAGER
from ..language.ellm import ELLM
from ..language.judge import Judge
from ..language.motif import Motif
from ..language.oni import ONI
from ..vision.rl_vlm_f import RLVLMF
from ..vision.vlm import VLM
from ..written.expression import Expression
from ..written.lare import LaRe
from .apt import APT
from .byol_explore import BYOLExplore
from .cfn import CFN
from .counts import Counts
from .deir import DEIR
from .diayn import DIAYN
from .disagreement import Disagreement
from .drnd import DRND
from .e3b import E3B
from .empowerment import Empowerment
from .etd import ETD
from .hindsight import Hindsight
from .icm import ICM
from .irrl import IRRL
from .iw import IW
from .metra import METRA
from .ngu import NGU
from .noveld import NovelD
from .pseudo_counts import PseudoCounts
from .rdd import RDD
from .re3 import RE3
from .ride import RIDE
from .rle import RLE
from .rnd import RND
from .tldr import TLDR

__all__ = [
    "AIRS",
    "APT",
    "CFN",
    "DEIR",
    "DIAYN",
    "DLLM",
    "DRND",
    "E3B",
    "EAGER",
    "ELE",
    "ELLM",
    "ETD",
    "HIRE",
    "ICM",
    "IRRL",
    "IW",
    "METRA",
    "NGU",
    "ONI",
    "RDD",
    "RE3",
    "RIDE",
    "RLE",
    "RLVLMF",
    "RND",
    "TLDR",
    "VLM",
    "BYOLExplore",
    "Counts",
    "Disagreement",
    "E3BTimesRND",
    "Empowerment",
    "Expression",
    "Hindsight",
    "Judge",
    "LaRe",
    "Motif",
    "NGUPlusRE3",
    "NovelD",
    "PseudoCounts",
]
