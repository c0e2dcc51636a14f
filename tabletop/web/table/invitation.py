"""What a chat app's preview of a link shows, and what a browser that refuses cookies is told."""

from rules.registry import GAMES
from tabletop.models import Link
from tabletop.storage.history import battles_of, forces_of
from tabletop.web.pages import Page

OFFERS: dict[str, str] = {
    Link.Role.GM: "The GM’s link to this game. Keep it to yourself.",
    Link.Role.PLAYER: "Open this link to take command of your force.",
    Link.Role.SPECTATOR: "Open this link to watch the battle live.",
}
SAVED_FORCE_OFFER = "Open this link to see the force, and to bring it into a game."


class InvitationPage(Page):
    template = "table/invitation.html"
    head = "table/invitation_head.html"

    description: str
    origin: str


def invitation_of(link: Link, origin: str) -> InvitationPage:
    campaign = link.campaign
    about = GAMES[campaign.game].name
    forces = list(forces_of(campaign).values_list("name", flat=True))
    if len(forces) > 1:
        about += ": " + " against ".join(forces)
    if campaign.ongoing:
        about += f". Battles fought: {battles_of(campaign).filter(over=True).count()}"
    offer = SAVED_FORCE_OFFER if campaign.is_saved_force else OFFERS[link.role]
    return InvitationPage(title=campaign.name, description=f"{about}. {offer}", origin=origin)
