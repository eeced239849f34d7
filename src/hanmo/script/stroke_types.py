"""The 32 conventional stroke types."""

# Each type's legs, as the way the pen heads on each.
LEGS = {
    "横": "→",
    "竖": "↓",
    "撇": "↙",
    "点": "↘",
    "捺": "↘",
    "提": "↗",
    "横折": "→↓",
    "横撇": "→↙",
    "横钩": "→↙",
    "横折钩": "→↓↖",
    "横折提": "→↓↗",
    "横折弯": "→↓→",
    "横折折": "→↓→",
    "横斜钩": "→↘↑",
    "横折弯钩": "→↓→↑",
    "横撇弯钩": "→↙↘↖",
    "横折折撇": "→↙→↙",
    "横折折折钩": "→↙→↓↖",
    "横折折折": "→↓→↓",
    "竖提": "↓↗",
    "竖折": "↓→",
    "竖钩": "↓↖",
    "竖弯": "↓→",
    "竖弯钩": "↓→↑",
    "竖折撇": "↓→↙",
    "竖折折": "↓→↓",
    "竖折折钩": "↓→↓↖",
    "撇点": "↙↘",
    "撇折": "↙→",
    "斜钩": "↘↑",
    "弯钩": "↓↖",
    "卧钩": "↘↖",
}
TYPES = tuple(LEGS)

# Whether a brush leaves the paper while still moving, so that the stroke ends in a point.
ENDS_IN_A_POINT = tuple(name[-1] in "撇提钩捺" for name in TYPES)
