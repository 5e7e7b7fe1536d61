//! `PageNetwork`: a page has no UDP, so it plays in rooms.

use dacapo_net::party::Transport;
use dacapo_rooms::Room;
use dacapo_shell::{Error, Network, Place, Platform};

struct PageNetwork {
    room_server: String,
}

/// The platform with rooms, which are on this server unless the player names another.
pub fn with_rooms(platform: Platform, room_server: String) -> Platform {
    platform.with_network(PageNetwork { room_server })
}

impl Network for PageNetwork {
    fn open(&self, place: &Place) -> Result<Box<dyn Transport>, Error> {
        let opened = match place {
            Place::NewRoom(server) => Room::host(server),
            Place::Room { server, code } => Room::join(server, code),
            _ => return Err(Error::new("a web page can play only in a room")),
        };
        let (room, task) = opened.map_err(Error::new)?;
        task.spawn();
        Ok(Box::new(room))
    }

    fn has_addresses(&self) -> bool {
        false
    }

    fn has_rooms(&self) -> bool {
        true
    }

    fn room_server(&self) -> Option<String> {
        Some(self.room_server.clone())
    }
}
