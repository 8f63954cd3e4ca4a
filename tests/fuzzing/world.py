"""Records in each state that some route needs, and the people who ask for them."""

from django.contrib.auth.models import User
from django.db.models.functions import Now

from media_jobs.models import Server, Take
from media_jobs.webhooks.subscriptions import create_webhook, send_test
from storyboards import services
from storyboards.accounts.users import issue_token
from storyboards.exporters.options import ExportOptions, Format
from storyboards.models import Character, Issue, Page, Place, Prop, Role, Scene, Season, Series, Shot
from storyboards.rendering.surfaces import SCENE_STILL, SHOT_FRAME
from tests.guests import guest_of, share
from tests.jobs import run
from tests.scripted import mp4, png
from tests.storyboards.exporters.boards import export

SCREENPLAY = "EXT. QUAY - NIGHT\n\nAda waits.\n\nADA\nIt is late.\n"
COMIC = "Page 1\n\nPanel 1\nDescription: A gull lands.\n"

#: By a field's name, the kind of record that it names, where the two differ.
_KINDS = {
    **dict.fromkeys(("preset", "rough_preset", "final_preset"), "presets"),
    **dict.fromkeys(("id", "continues", "target", "record"), "shots"),
    "start_take": "takes",
    "parent": "comments",
    "to": "versions",
    "within": "scenes",
    "batch": "batches",
    "next": "next_shot",
}


class World:
    def __init__(self, one_of_each, folder):
        self.ids = dict(one_of_each)
        self._add_records()
        self._add_work()
        self._add_people()
        self.every_id = list(self.ids.values())
        export(Issue.objects.get(pk=self["issues"]), folder / "cut.otio")
        self.timeline = (folder / "cut.otio").read_bytes()

    def __getitem__(self, kind):
        return self.ids[kind]

    def id_for(self, field, path):
        """The id of a record that suits a field of a request to that path, if there is one."""
        if field == "after":
            return self.ids.get(next((word for word in path.split("/")[::-1] if word in self.ids), None))
        name = field.removesuffix("Id")
        return self.ids.get(_KINDS.get(name, name)) or self.ids.get(f"{name}s")

    def _note(self, **records):
        self.ids |= {kind: str(record.pk) for kind, record in records.items()}

    def _add_records(self):
        speech = [{"character": "ADA", "line": "Run."}, {"character": "ADA", "line": "Now."}]
        services.edit(Shot, self["shots"], {"dialogue": speech})
        scene, page = Scene.objects.get(pk=self["scenes"]), Page.objects.get(pk=self["pages"])
        services.edit(Series, self["series"], {"style": "Ink.", "final_preset": self["presets"]})
        for model, kind in ((Character, "characters"), (Place, "places"), (Prop, "props")):
            services.edit(model, self[kind], {"description": "Weathered."})
        services.edit(Issue, self["issues"], {"season": self["seasons"]})
        services.upload_take(slot_id=page.proof_id, data=png())
        front = services.create_cover(Season, self["seasons"], side="front", description="A quay.")
        services.upload_take(slot_id=front.proof_id, data=png())
        self._note(
            next_shot=services.create_shot(scene_id=scene.pk, description="A hand grabs a rope."),
            video=services.upload_take(slot_id=scene.video_id, data=mp4()),
            track_take=Take.objects.get(slot__target_key=self["tracks"]),
            disputed_shot=services.create_shot(scene_id=scene.pk, description="They run."),
            deleted_shot=services.create_shot(scene_id=scene.pk, description="Cut."),
        )
        services.delete(Shot, self["deleted_shot"])
        for model, kind in ((Scene, "scenes"), (Shot, "disputed_shot")):
            model.objects.filter(pk=self[kind]).update(conflicts={"description": "Nobody runs."})
        stages = {"teleplay": {"output": SCREENPLAY}, "comicScript": {"output": COMIC}}
        Issue.objects.filter(pk=self["issues"]).update(stages=stages)

    def _add_work(self):
        owner = User.objects.get(username="owner")
        suggestion = services.request_refinement(Shot, self["next_shot"])
        services.edit(Shot, self["next_shot"], {"description": "A hand lets go."})
        hook = create_webhook(url="http://hooks.invalid/", events=["*"])
        services.edit(Shot, self["next_shot"], {"description": "[refuse]"})
        failed = run(services.request_render(SHOT_FRAME, self["next_shot"]))
        self._note(
            suggestion=run(suggestion).refinement,
            failed_job=failed,
            live_job=services.request_render(SCENE_STILL, self["scenes"]),
            live_export=services.request_export(Issue, self["issues"], ExportOptions(Format.CSV), by=owner),
            gone_server=Server.objects.create(
                name="cellar", url="http://cellar.invalid", fault=Server.Fault.NO_WORKER, down_since=Now()
            ),
            webhooks=hook,
            deliveries=send_test(webhook_id=hook.pk),
        )

    def _add_people(self):
        viewer = User.objects.create_user("viewer")
        User.objects.create_user("outsider")
        self._note(viewer=services.set_role(series_id=self["series"], user=viewer, role=Role.VIEWER))
        self.owner, self.viewer, self.outsider, self.admin = (
            {"headers": {"Authorization": f"Token {issue_token(username=name, admin=name == 'admin')}"}}
            for name in ("owner", "viewer", "outsider", "admin")
        )
        version = share(Issue.objects.get(pk=self["issues"]), "Round 2")
        self.browser = guest_of(version)
        comment = self.browser.comment(Shot(pk=self["shots"]), take=self["takes"]).json()
        self.browser.review("approved", Take(pk=self["takes"]))
        self.ids |= {
            "guest_link": self.browser.id,
            "guest_comment": comment["id"],
            "versions": str(version.pk),
        }
        cookies = {name: cookie.value for name, cookie in self.browser.client.cookies.items()}
        self.guest = {"cookies": cookies, "headers": {"X-CSRFToken": cookies["csrftoken"]}}
        self.callers = [self.owner, self.viewer, self.outsider, self.admin, self.guest, {}]
