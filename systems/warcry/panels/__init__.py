"""What a player sees and clicks in Warcry."""

from systems.warcry.panels.battle import WarcryPanels

PANELS = WarcryPanels
