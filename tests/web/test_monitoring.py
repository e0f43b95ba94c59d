import json

import requests
from prometheus_client.parser import text_string_to_metric_families


def test_requests_are_counted_and_logged_without_their_words(serve, sample_store, capsys):
    url = serve(sample_store, log_requests=True, request_mb=0.01)
    requests.get(url + "sparql", {"query": "ASK { ?private ?p ?o }"})
    requests.head(url + "sparql", params={"query": "ASK {}"})
    requests.get(url + "private")
    requests.post(url + "sparql", "private " * 2000)
    requests.get(url + "healthz")
    text = requests.get(url + "metrics").text
    counts = {
        (sample.labels["route"], sample.labels["status"]): sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == "redolent_request_seconds_count" and sample.labels["route"] != "/healthz"
    }
    assert counts == {("/sparql", "200"): 2, ("/{path:path}", "404"): 1, ("none", "413"): 1}
    log = capsys.readouterr().err
    assert [json.loads(line)["status"] for line in log.splitlines()][:4] == [200, 200, 404, 413]
    assert "private" not in log + text
