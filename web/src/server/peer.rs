//! Whose program is at the other end of a connection.
//!
//! Whoever takes the port while the server is stopped learns the token from a reload or a
//! bookmark, so the token alone must not let another user in.

use std::io;
use std::net::SocketAddr;

use axum::extract::connect_info::Connected;
use axum::serve::{IncomingStream, Listener};
use tokio::net::{TcpListener, TcpStream};

pub struct Loopback(pub TcpListener);

#[derive(Clone, Copy)]
pub struct Peer {
    pub is_another_user: bool,
}

impl Listener for Loopback {
    type Io = TcpStream;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (TcpStream, SocketAddr) {
        let (stream, address) = Listener::accept(&mut self.0).await;
        // Nagle's algorithm would hold the second of two small replies back for 40 ms.
        let _ = stream.set_nodelay(true);
        (stream, address)
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}

impl Connected<IncomingStream<'_, Loopback>> for Peer {
    fn connect_info(stream: IncomingStream<'_, Loopback>) -> Self {
        let (theirs, ours) = (*stream.remote_addr(), stream.io().local_addr());
        Self { is_another_user: ours.is_ok_and(|ours| is_another_user(theirs, ours)) }
    }
}

/// Root can read the token anyway. A peer that has no socket here, such as a Windows browser in
/// front of WSL, is no user of this system.
#[cfg(target_os = "linux")]
fn is_another_user(theirs: SocketAddr, ours: SocketAddr) -> bool {
    use procfs::net::{tcp, tcp6};

    let plain = |address: SocketAddr| SocketAddr::new(address.ip().to_canonical(), address.port());
    // A table that changes while it is read may lack a row, so a miss is tried again.
    let tables = [tcp, tcp6].repeat(3).into_iter().flat_map(|read| read().unwrap_or_default());
    let mut sockets =
        tables.map(|row| ((plain(row.local_address), plain(row.remote_address)), row));
    sockets.find(|&(ends, _)| ends == (theirs, ours)).is_some_and(|(_, socket)| {
        // A socket that is closed already shows as root's.
        socket.inode == 0 || ![0, rustix::process::geteuid().as_raw()].contains(&socket.uid)
    })
}

#[cfg(not(target_os = "linux"))]
fn is_another_user(_: SocketAddr, _: SocketAddr) -> bool {
    false
}
