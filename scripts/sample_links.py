"""Print concept links drawn at random from files, to be judged: sample_links.py COUNT FILE..."""

import random
import sys

import redolent

if __name__ == "__main__":
    records = redolent.annotate(sys.argv[2:], redolent.Options(layers=["concepts"]))
    sentences = [sentence for record in records for sentence in record.sentences()]
    links = [(sentence, link) for sentence in sentences for link in sentence["concepts"]]
    print(f"{len(links) / len(sentences):.2f} links a sentence")
    for sentence, link in random.Random(7).sample(links, int(sys.argv[1])):
        text, start, end = (
            sentence["text"],
            *(link[k] - sentence["start"] for k in ("start", "end")),
        )
        marked = f"{text[:start][-60:]}[{text[start:end]}]{text[end:][:40]}"
        print(link["title"], " ".join(marked.split()), sep="\t")
