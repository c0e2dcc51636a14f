import gc
import os

import django
from django.template.loader import get_template

from tabletop.server.handler import OneTripHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tabletop.settings")

django.setup(set_prefix=False)
get_template("shared/game.html")  # imports every view and drawing now, and not during the first request

# These need the models, which are ready only now.
from tabletop.live.wrapper import Live  # noqa: E402
from tabletop.server.uploads import cut_long_bodies  # noqa: E402

application = Live(cut_long_bodies(OneTripHandler()))

# At its usual pace the collector takes a tenth of a busy server's time, mostly on objects that will never be freed.
gc.freeze()
gc.set_threshold(20_000)
