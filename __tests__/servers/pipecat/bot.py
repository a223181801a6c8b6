"""A Pipecat bot whose model is on loopback. Its runner body is {url, greets?, markers?}."""

import asyncio

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.evals.transport import EvalTransportParams
from pipecat.frames import frames
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.dtmf_aggregator import DTMFAggregator
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameDirection
from pipecat.runner.run import main
from pipecat.runner.utils import create_transport
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import FilterIncompleteUserTurnStrategies, UserTurnStrategies
from pipecat.workers.runner import WorkerRunner
from voices import Flite, Sphinx


async def run_function(call):
    push = call.llm.push_frame
    match call.function_name:
        case "forecast":
            await push(frames.LLMFullResponseStartFrame())
            await push(frames.LLMTextFrame("One moment."))
            await push(frames.LLMFullResponseEndFrame())
        case "draw":
            await push(frames.OutputImageRawFrame(image=bytes(12), size=(2, 2), format="RGB"))
        case "look":
            request = frames.UserImageRequestFrame(
                user_id="user",
                text="Describe it",
                append_to_context=True,
                function_name=call.function_name,
                tool_call_id=call.tool_call_id,
                result_callback=call.result_callback,
            )
            return await push(request, FrameDirection.UPSTREAM)
        case "hum":
            await push(frames.UserBackchannelFrame(text="right", user_id="user", timestamp=""))
            return await push(frames.BotBackchannelFrame("Okay."))
        case "wait":
            await asyncio.sleep(60)
        case "leave":
            return await push(frames.EndWorkerFrame(), FrameDirection.UPSTREAM)
    await call.result_callback({"done": True})


async def bot(args):
    params = {"eval": lambda: EvalTransportParams(audio_in_enabled=True, audio_out_enabled=True)}
    transport = await create_transport(args, params)
    llm = OpenAILLMService(api_key="made-up", base_url=args.body["url"], settings=OpenAILLMService.Settings(model="bot"))
    llm.register_function(None, run_function)
    strategies = FilterIncompleteUserTurnStrategies if args.body.get("markers") else UserTurnStrategies
    listening = LLMUserAggregatorParams(
        vad_analyzer=SileroVADAnalyzer(),
        # On a busy machine, transcription takes longer than the default allows.
        user_turn_stop_timeout=30,
        user_turn_strategies=strategies(stop=[SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=1.5)]),
    )
    user, assistant = LLMContextAggregatorPair(LLMContext(), user_params=listening)
    stages = [transport.input(), DTMFAggregator(), Sphinx(), user, llm, Flite(), transport.output(), assistant]
    worker = PipelineWorker(Pipeline(stages))
    runner = WorkerRunner(handle_sigint=False)

    @worker.rtvi.event_handler("on_client_ready")
    async def greet(_rtvi):
        if args.body.get("greets"):
            await worker.queue_frame(frames.LLMMessagesAppendFrame([{"role": "user", "content": "Greet"}], run_llm=True))

    @transport.event_handler("on_client_disconnected")
    async def leave(_transport, _client):
        await runner.cancel()

    await runner.add_workers(worker)
    await runner.run()


if __name__ == "__main__":
    main()
