"""Each module of `tabletop.web` lists its own addresses."""

from rules.discovery import modules_in

urlpatterns = [pattern for module in modules_in("tabletop.web") for pattern in getattr(module, "urlpatterns", ())]
