"""Recognises speech with PocketSphinx, among a few sentences. As a command: recogniser.py FILE.wav"""

import io
import sys
import wave

from pocketsphinx import Decoder, get_model_path

SENTENCES = [
    "what is the capital of germany",
    "how is the weather today",
    "the capital is berlin",
    "it is sunny and warm",
    "hello and welcome",
]

WORDS = set(" ".join(SENTENCES).split())
# Loading the whole dictionary into each decoder would take longer than the decoding.
with open(get_model_path("en-us/cmudict-en-us.dict")) as entries:
    PHONES = [entry.strip().split(" ", 1) for entry in entries if entry.partition(" ")[0] in WORDS]


def recognise(wav: bytes) -> str:
    with wave.open(io.BytesIO(wav)) as sound:
        decoder = Decoder(lm=None, dict=None, samprate=sound.getframerate(), dither=True, seed=1, loglevel="FATAL")
        pcm = sound.readframes(sound.getnframes())
    for word, phones in PHONES:
        decoder.add_word(word, phones, False)
    decoder.add_jsgf_string("all", f"#JSGF V1.0; grammar all; public <one> = {' | '.join(SENTENCES)};")
    decoder.activate_search("all")
    decoder.start_utt()
    decoder.process_raw(pcm, full_utt=True)
    decoder.end_utt()
    return decoder.hyp().hypstr if decoder.hyp() else ""


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as file:
        print(recognise(file.read()))
