from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class TabletopConfig(AppConfig):
    name = "tabletop"

    def ready(self) -> None:
        from tabletop.live import watcher
        from tabletop.storage import backups, versions

        versions.changed.connect(watcher.announce)
        pre_migrate.connect(backups.back_up_before_migrating, sender=self)
