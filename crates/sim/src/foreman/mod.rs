//! What a mine's foreman does by his standing orders, and the owner's orders about him and the crew.

pub mod orders;
pub mod selling;
pub mod staffing;
