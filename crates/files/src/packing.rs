//! Compresses what has to be small, and spells it in letters where it has to be text. The stream's checksum shows any damage.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

pub fn pack(text: &str) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(text.as_bytes(), 9)
}

/// None if it is damaged, or comes to more than `limit` bytes.
pub fn unpack(packed: &[u8], limit: usize) -> Option<Vec<u8>> {
    miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, limit).ok()
}

/// These letters mean nothing to Markdown, so a chat leaves them alone.
pub fn pack_as_letters(text: &str) -> String {
    STANDARD_NO_PAD.encode(pack(text))
}

/// Line breaks and spaces among the letters are passed over.
pub fn unpack_letters(letters: &str, limit: usize) -> Option<Vec<u8>> {
    unpack(&STANDARD_NO_PAD.decode(letters.split_whitespace().collect::<String>()).ok()?, limit)
}
