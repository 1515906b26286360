"""English short names that do not simply start the long one."""

from collections import defaultdict

_FAMILIES = """
abigail abby abbie; alexander alex xander sasha; alexandra alex lexi sasha; andrew andy drew; anthony tony;
benjamin ben benny benji; catherine katherine kathryn kate katie kathy cathy kat; charles charlie chuck;
charlotte charlie lottie; christopher chris kit topher; daniel dan danny; david dave davey; dorothy dot dottie;
edward ed eddie ted teddy ned; eleanor ellie nora nell; elizabeth liz lizzie beth betsy eliza libby; emily em emmy;
francisco paco pancho; frederick fred freddie; gabriel gabe; gabriella gabby ella; henry harry hank;
isabella isabel izzy bella; jacob jake; james jim jimmy jamie; jennifer jen jenny; jessica jess jessie;
john jack johnny; jonathan jon jonny; jose pepe; joseph joe joey; josephine josie jo; lawrence larry;
madeline madeleine madison maddie maddy; margaret maggie meg peggy; matthew matt matty; michael mike mikey mick;
mohammed muhammad mohamed mo; nathan nathaniel nate; nicholas nick nicky nico; oliver ollie; olivia liv livvy;
patrick pat paddy; penelope penny; rebecca becca becky; richard rich rick ricky; robert rob robbie bob bobby;
samantha sam sammy; samuel sam sammy; stephen steven steve; susan sue susie; theodore theo ted teddy;
thomas tom tommy; timothy tim timmy; victoria vicky tori; william will bill billy liam; zachary zach zack zac
"""

_FAMILIES_OF: dict[str, set[int]] = defaultdict(set)
for _number, _family in enumerate(_FAMILIES.split(";")):
    for _name in _family.split():
        _FAMILIES_OF[_name].add(_number)


def could_be_one_name(one: str, other: str) -> bool:
    """Both must be folded."""
    short, long = (one, other) if len(one) <= len(other) else (other, one)
    if len(short) >= 3 and long.startswith(short):
        return True
    return one == other or (one in _FAMILIES_OF and not _FAMILIES_OF[one].isdisjoint(_FAMILIES_OF.get(other, ())))
