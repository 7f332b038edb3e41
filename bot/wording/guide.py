"""What the bot says about itself."""

HELP = """\
**Caltrop** throws a d4 on the monster's picture. The blow lands where the die points.

**Your first fight**
1. GM: `/fight add monster:Goblin count:3`
2. Players: `/pc join name:Bron hp:8 weapon:1d8 slashing`
3. Roll to hit as you always do. On a hit: `/hitloc target:Goblin 1`, then **Again** to repeat it.
4. Shooting past friends: `/shoot target:Goblin 1 friends:Bron, Mira`, then **It hit**.
5. `/fight status` shows the wounds, `/fight heal` mends them, `/fight end` clears the foes.

A slip? Press **Undo**.

**Your own monster:** `/monster add` with a name, a picture and `hp`.
-# `/hitloc` and `/shoot friends:2` need no set-up. A GM has Manage Server, or the role in \
`/settings`. `/forget` deletes your data."""

INJURIES = (
    "-# Blows here come off the total, with no d4. End the damage with `critical`, or with "
    "`critical 19-20 x3 tiny`, to roll on the table. `/fight turn` applies bleeding."
)
BY_EYE = "🎲 The marked corner points to the hit. Judge it by eye, as on paper."
PASSED_OVER = "-# Later throws that changed nothing still stand. If you meant one, press Redo."
APOLOGY = (
    "⚠️ Sorry, something went wrong on my side. Check `/fight log` to see whether it counted, "
    "then try again."
)
OUT_OF_TOUCH = "I lost touch with Discord for a moment. Try again."
NO_PICTURE = "-# The picture could not be shown, but the result stands."
NO_FILE = "⚠️ Discord would not take the file."
FORGET_ME = (
    "This deletes your characters in every server, their pictures, what the fight logs say of "
    "you, and everything in your DMs with me. It cannot be undone."
)
FORGET_SERVER = (
    "This deletes the whole server's monsters, pictures, fights, characters, logs and settings. "
    "It cannot be undone. `/monster export` and `/fight export` make copies first."
)
