use crate::{Folder, Server};

const FORBIDDEN: &str = "HTTP/1.1 403";

#[test]
fn the_page_is_served_with_a_strict_policy_and_no_cors() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    for host in [server.host(), format!("localhost:{}", server.port)] {
        let page = server.get(&format!("/{}/", server.token), &format!("Host: {host}"));
        assert!(page.starts_with("HTTP/1.1 200") && page.contains("<title>Twofold"), "{page}");
        assert!(page.contains("content-security-policy: default-src 'none'; script-src 'self';"));
        assert!(
            page.contains("frame-ancestors 'none'")
                && page.contains("referrer-policy: no-referrer")
        );
        assert!(!page.contains("access-control") && !page.contains("unsafe"));
    }
}

#[test]
fn another_host_is_refused() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let port = server.port;
    for header in [
        format!("Host: other.invalid:{port}"),
        format!("Host: localhost.other.invalid:{port}"),
        format!("Host: 127.0.0.1:{}", port - 1),
        "Accept: */*".to_owned(),
    ] {
        let response = server.get(&format!("/{}/", server.token), &header);
        assert!(response.starts_with(FORBIDDEN), "{header}: {response}");
    }
}

#[test]
fn a_socket_needs_our_origin_and_the_token() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let ours = format!("http://{}", server.host());
    let neighbour = format!("http://127.0.0.1:{}", server.port - 1);
    for origin in [None, Some("null"), Some("http://other.invalid"), Some(&neighbour)] {
        assert!(server.handshake(&server.token, origin).unwrap_err().contains("403"), "{origin:?}");
    }
    for token in ["", &server.token[1..], &"0".repeat(32)] {
        assert!(server.handshake(token, Some(&ours)).unwrap_err().contains("403"), "{token}");
    }
}

#[test]
fn nothing_is_served_without_the_token_or_from_the_disk() {
    let folder = Folder::with("secret.txt", "secret");
    let server = Server::start(&folder, 0);
    let get = |path: &str| server.get(path, &format!("Host: {}", server.host()));
    for path in ["/", "/index.html", "/socket", "/main.js"] {
        let response = get(path);
        assert!(response.starts_with(FORBIDDEN) && !response.contains(&server.token), "{path}");
    }
    for name in ["secret.txt", "../secret.txt", "%2e%2e/secret.txt", "data/web-token"] {
        assert!(get(&format!("/{}/{name}", server.token)).starts_with("HTTP/1.1 404"), "{name}");
    }
    assert!(get(&format!("/{}", server.token)).contains(&format!("location: /{}/", server.token)));
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_token() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    assert_eq!(folder.read("data/web-token"), format!("twofold-web-token 1\n{}\n", server.token));
    assert_eq!(folder.path("data/web-token").metadata().unwrap().permissions().mode() & 0o077, 0);
}

/// Only root can act as another user.
#[cfg(target_os = "linux")]
#[test]
fn the_token_lets_no_other_user_in() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let own = folder.path("data").metadata().unwrap().uid();
    let (port, token) = (server.port, &server.token);
    let script = format!(
        r"exec 3<>/dev/tcp/127.0.0.1/{port}
        printf 'GET /{token}/ HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\n\r\n' >&3; cat <&3"
    );
    let stranger = (own == 0).then_some((65534, "only the user who started it"));
    for (user, expected) in [(own, "<title>Twofold")].into_iter().chain(stranger) {
        let output = std::process::Command::new("bash").args(["-c", &script]).uid(user).output();
        let response = String::from_utf8(output.unwrap().stdout).unwrap();
        assert!(response.contains(expected), "{user}: {response}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_alone() {
    let folder = Folder::new();
    let server = Server::start(&folder, 0);
    let sockets =
        std::fs::read_to_string(format!("/proc/{}/net/tcp", server.process.id())).unwrap();
    let loopback = u32::from_ne_bytes([127, 0, 0, 1]);
    assert!(sockets.contains(&format!("{loopback:08X}:{:04X} 00000000:0000 0A", server.port)));
}

#[cfg(unix)]
#[test]
fn the_data_folder_is_private_even_if_a_release_made_it() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let mode =
        |folder: &Folder, name| folder.path(name).metadata().unwrap().permissions().mode() & 0o777;
    let fresh = Folder::new();
    drop(Server::start(&fresh, 0));
    assert_eq!(mode(&fresh, "data"), 0o700);
    for (stranger, expected) in [(None, 0o700), (Some("data/thesis.txt"), 0o755)] {
        let folder = Folder::new();
        fs::create_dir_all(folder.path("data/games")).unwrap();
        stranger
            .into_iter()
            .chain(["data/web-settings.json"])
            .for_each(|name| folder.write(name, ""));
        let names = ["data", "data/games", "data/web-settings.json"];
        for name in names {
            fs::set_permissions(folder.path(name), Permissions::from_mode(0o755)).unwrap();
        }
        drop(Server::start(&folder, 0));
        assert_eq!(names.map(|name| mode(&folder, name)), [expected, 0o700, 0o700]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_a_private_file_and_not_the_token() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;
    use std::time::Duration;

    let folder = Folder::with("xdg-open", "#!/bin/sh\necho \"$@\" >\"$HOME/arguments\"\n");
    fs::set_permissions(folder.path("xdg-open"), Permissions::from_mode(0o700)).unwrap();
    let mut command = folder.twofold("web --port 0");
    command.env("PATH", folder.path("")).env("HOME", folder.path(""));
    let server = Server::run(command, &folder);
    let read = |_| {
        std::thread::sleep(Duration::from_millis(20));
        fs::read_to_string(folder.path("arguments")).ok().filter(|text| text.ends_with('\n'))
    };
    let arguments = (0..3000).find_map(read).unwrap();
    assert!(!arguments.contains(&server.token), "{arguments}");
    let page = arguments.trim();
    assert_eq!(fs::metadata(page).unwrap().permissions().mode() & 0o077, 0);
    let refresh = format!("0;url=http://{}/{}/", server.host(), server.token);
    assert!(fs::read_to_string(page).unwrap().contains(&refresh));
}
