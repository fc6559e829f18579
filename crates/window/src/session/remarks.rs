//! The line that is shown for a few seconds at the foot of the scene.

const REMARK_SECONDS: f32 = 5.0;

pub struct Remark {
    pub text: String,
    pub is_trouble: bool,
    seconds_left: f32,
}

/// Polls an asynchronous browser operation. `None` means that it is still pending.
type Poll = fn() -> Option<Result<(), String>>;

/// A pending operation, and the remark to show if it succeeds.
struct Awaited(Poll, String);

#[derive(Default)]
pub struct Remarks {
    pub shown: Option<Remark>,
    awaited: Option<Awaited>,
}

impl Remarks {
    pub fn say(&mut self, text: impl ToString, is_trouble: bool) {
        self.shown = Some(Remark { text: text.to_string(), is_trouble, seconds_left: REMARK_SECONDS });
    }

    /// Says this once the outcome is known to be good, and otherwise says what went wrong.
    pub fn say_when_done(&mut self, outcome: Poll, success: impl ToString) {
        self.awaited = Some(Awaited(outcome, success.to_string()));
        self.age(0.0);
    }

    pub(super) fn age(&mut self, seconds: f32) {
        self.shown.take_if(|remark| {
            remark.seconds_left -= seconds;
            remark.seconds_left < 0.0
        });
        let Some(Awaited(outcome, success)) = self.awaited.take() else { return };
        match outcome() {
            Some(Ok(())) => self.say(success, false),
            Some(Err(why)) => self.say(why, true),
            None => self.awaited = Some(Awaited(outcome, success)),
        }
    }
}
