"""The peer of the embedding's speed: gensim's skip-gram. It has no build for heer's Python, so runs apart.

Reads the window and the sentences as JSON, and prints the CPU and clock seconds of training alone.
"""

import json
import sys
import time

from gensim.models import Word2Vec

if __name__ == "__main__":
    window, sentences = json.load(sys.stdin)
    model = Word2Vec(
        vector_size=50,
        sg=1,
        negative=5,
        window=window,
        shrink_windows=False,
        sample=0,
        min_count=1,
        workers=1,
    )
    model.build_vocab(sentences)
    cpu, wall = time.process_time(), time.perf_counter()
    model.train(sentences, total_examples=len(sentences), epochs=1)
    json.dump([time.process_time() - cpu, time.perf_counter() - wall], sys.stdout)
