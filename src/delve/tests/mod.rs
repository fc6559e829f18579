//! The rules of exploring.
