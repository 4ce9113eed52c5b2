"""What a player sees and clicks in Blackstone Fortress."""

from systems.blackstone.panels.expedition import ExpeditionPanels

PANELS = ExpeditionPanels
