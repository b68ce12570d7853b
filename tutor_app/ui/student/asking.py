"""The way into Tanya."""

from tutor_app.session.classroom import Classroom
from tutor_app.ui.views import Asking, Transcript
from tutor_app.ui.wording import ASK


def asking(classroom: Classroom) -> Asking:
    # It brings the readers and the searches, which the first screen should not wait for.
    from tutor_app.ui.student.conversation import Conversation

    assert classroom.student is not None
    transcript = Transcript()
    conversation = Conversation(classroom, classroom.student, transcript)
    return Asking(ASK, conversation.send, transcript, conversation.read_ahead)
