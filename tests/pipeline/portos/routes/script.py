"""Drives one issue as a PortOS script would."""

from tests.jobs import drain


def ok(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def refused(response):
    return response.status_code, response.json()["code"]


def scene(name, *shots, **more):
    return {"slugline": name, "description": name, "shots": [{"description": text} for text in shots], **more}


def page(*panels, **more):
    return {"panels": [{"description": text} for text in panels], **more}


def ids(entries):
    return [entry["id"] for entry in entries]


class Script:
    def __init__(self, api, issue_id):
        self.api = api
        self.url = f"/api/pipeline/issues/{issue_id}"

    def issue(self):
        return ok(self.api.get(self.url))

    def tag(self):
        return self.api.get(self.url)["ETag"]

    def stage(self, name):
        return self.issue()["stages"][name]

    def scenes(self):
        return self.stage("storyboards")["scenes"]

    def pages(self):
        return self.stage("comicPages")["pages"]

    def patch(self, stage, *, if_match=None, **values):
        headers = {"If-Match": if_match} if if_match else {}
        return self.api.patch(self.url, {"stages": {stage: values}}, headers=headers)

    def save_scenes(self, scenes):
        return ok(self.patch("storyboards", scenes=scenes))["stages"]["storyboards"]["scenes"]

    def save_pages(self, pages):
        return ok(self.patch("comicPages", pages=pages))["stages"]["comicPages"]["pages"]

    def post(self, route, **body):
        stage = "storyboards" if "scenes" in route else "comicPages"
        return self.api.post(f"{self.url}/stages/{stage}/{route}", body)

    def queue(self, route, **body):
        return ok(self.post(route, **body))["jobId"]

    def render(self, route, **body):
        job_id = self.queue(route, **body)
        drain()
        return job_id

    def job(self, job_id):
        return ok(self.api.get(f"/api/media-jobs/{job_id}"))

    def jobs(self, **query):
        return ok(self.api.get("/api/media-jobs", query))
