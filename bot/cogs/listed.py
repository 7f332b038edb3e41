"""Every cog that answers people. Each is made with the desk."""

from bot.cogs.attacks import Attacks
from bot.cogs.campaign import Campaigns
from bot.cogs.combat import Combat
from bot.cogs.fight import Fight
from bot.cogs.general import General
from bot.cogs.monster import Monsters
from bot.cogs.pc import Party
from bot.cogs.presses import Presses

COGS = (Attacks, Combat, Fight, Monsters, Party, Campaigns, General, Presses)
