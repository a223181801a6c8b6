"""Speech and transcription as Pipecat services, for the bot and for `pipecat eval`."""

import asyncio
import subprocess
import tempfile

from pipecat.frames.frames import TranscriptionFrame, TTSAudioRawFrame
from pipecat.services.settings import STTSettings, TTSSettings
from pipecat.services.stt_service import SegmentedSTTService
from pipecat.services.tts_service import TTSService
from pipecat.utils.time import time_now_iso8601
from recogniser import recognise

RATE = 16000
WAV_HEADER = 44


class Flite(TTSService):
    """Silero, which both sides listen with, does not reliably take espeak-ng for a voice."""

    def __init__(self, _config=None):
        settings = TTSSettings(model=None, voice="rms", language=None)
        super().__init__(push_start_frame=True, push_stop_frames=True, sample_rate=RATE, settings=settings)

    async def run_tts(self, text, context_id):
        with tempfile.NamedTemporaryFile() as file:
            await asyncio.to_thread(subprocess.check_call, ["flite", "-voice", "rms", "-t", text, "-o", file.name])
            yield TTSAudioRawFrame(file.read()[WAV_HEADER:], RATE, 1, context_id=context_id)


class Sphinx(SegmentedSTTService):
    def __init__(self, _config=None):
        super().__init__(settings=STTSettings(model=None, language=None))

    async def run_stt(self, audio):
        if text := await asyncio.to_thread(recognise, audio):
            yield TranscriptionFrame(text, "user", time_now_iso8601())
