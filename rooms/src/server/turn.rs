//! Short-lived TURN credentials, by the scheme of coturn's `use-auth-secret`.

use std::time::{SystemTime, UNIX_EPOCH};

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha1::Sha1;

use super::Config;
use crate::protocol::{IceServers, Id};

/// The operator's servers, with credentials for one member that count from `now`.
pub(super) fn ice_servers(config: &Config, member: Id, now: SystemTime) -> IceServers {
    let secret = config.turn_secret.as_ref().filter(|_| !config.turn.is_empty());
    let login = secret.map(|secret| {
        let now = now.duration_since(UNIX_EPOCH).unwrap_or_default();
        let user = format!("{}:{member}", now.saturating_add(config.turn_lifetime).as_secs());
        let password = password(secret, &user);
        (user, password)
    });
    IceServers { urls: config.stun.iter().chain(&config.turn).cloned().collect(), login }
}

fn password(secret: &str, user: &str) -> String {
    let mac = Hmac::<Sha1>::new_from_slice(secret.as_bytes()).expect("a key may have any length");
    BASE64_STANDARD.encode(mac.chain_update(user).finalize().into_bytes())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    /// The password is from `printf %s USER | openssl dgst -sha1 -hmac north -binary | base64`.
    #[test]
    fn credentials_are_those_that_openssl_computes() {
        let config = Config {
            turn: vec!["turn:example.org".into()],
            turn_secret: Some("north".into()),
            ..Config::default()
        };
        let now = UNIX_EPOCH + Duration::from_secs(1_700_000_000);
        let (user, password) = ice_servers(&config, Id(0xabc), now).login.unwrap();
        assert_eq!(user, "1700003600:00000000000000000000000000000abc");
        assert_eq!(password, "Kk1phrlXyS+XadA0QV25AbwABtY=");
    }
}
