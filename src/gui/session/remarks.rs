//! The line that is shown for a few seconds at the foot of the scene.

use super::Session;

const REMARK_SECONDS: f32 = 5.0;

pub struct Remark {
    pub text: String,
    pub is_trouble: bool,
    seconds_left: f32,
}

/// Asks how something has ended that a browser does in its own time. Nothing means that it has not ended yet.
type Outcome = fn() -> Option<Result<(), String>>;

/// What is to be said if that succeeds.
pub(super) struct Awaited(Outcome, String);

impl Session {
    pub fn say(&mut self, text: impl ToString, is_trouble: bool) {
        self.remark = Some(Remark { text: text.to_string(), is_trouble, seconds_left: REMARK_SECONDS });
    }

    /// Says this once the outcome is known to be good, and otherwise says what went wrong.
    pub fn say_when_done(&mut self, outcome: Outcome, success: impl ToString) {
        self.awaited = Some(Awaited(outcome, success.to_string()));
        self.age_the_remark(0.0);
    }

    pub(super) fn age_the_remark(&mut self, seconds: f32) {
        self.remark.take_if(|remark| {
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
