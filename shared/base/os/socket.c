#include "shared/base/socket.h"

#include <linux/sock_diag.h>
#include <linux/sockios.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <time.h>

typedef struct {
    _Alignas(struct cmsghdr) uint8_t bytes[CMSG_SPACE(sizeof(struct in_pktinfo))];
} Control;

static bool turn_on(Socket socket, int level, int option) {
    const int on = 1;
    return setsockopt((int)socket.handle, level, option, &on, sizeof on) == 0;
}

bool socket_enable_origins(Socket socket) {
    return turn_on(socket, IPPROTO_IP, IP_PKTINFO);
}

bool socket_share_port(Socket socket) {
    return turn_on(socket, SOL_SOCKET, SO_REUSEPORT);
}

static struct msghdr message_of(struct sockaddr_in *peer, struct iovec *data, Control *control) {
    return (struct msghdr){.msg_name = peer,
                           .msg_namelen = sizeof *peer,
                           .msg_iov = data,
                           .msg_iovlen = 1,
                           .msg_control = control->bytes,
                           .msg_controllen = sizeof control->bytes};
}

static int32_t receive(Socket socket, struct iovec data, int flags, DatagramOrigin *origin) {
    struct sockaddr_in sender = {0};
    Control control = {{0}};
    struct msghdr message = message_of(&sender, &data, &control);
    const ssize_t size = recvmsg((int)socket.handle, &message, flags | MSG_DONTWAIT | MSG_TRUNC);
    struct in_pktinfo info;
    memcpy(&info, control.bytes + CMSG_LEN(0), sizeof info);
    *origin = (DatagramOrigin){sender.sin_addr.s_addr, ntohs(sender.sin_port),
                               info.ipi_spec_dst.s_addr, info.ipi_ifindex};
    return (int32_t)size;
}

int32_t socket_receive(Socket socket, void *data, size_t size, DatagramOrigin *origin) {
    return receive(socket, (struct iovec){data, size}, 0, origin);
}

bool socket_peek(Socket socket, DatagramOrigin *origin) {
    return receive(socket, (struct iovec){NULL, 0}, MSG_PEEK, origin) >= 0;
}

bool socket_reply(Socket socket, void *data, size_t size, const DatagramOrigin *origin) {
    struct sockaddr_in peer = {.sin_family = AF_INET,
                               .sin_port = htons(origin->sender_port),
                               .sin_addr = {origin->sender}};
    const struct in_pktinfo info = {.ipi_spec_dst = {origin->local}};
    const struct cmsghdr header = {
        .cmsg_len = CMSG_LEN(sizeof info), .cmsg_level = IPPROTO_IP, .cmsg_type = IP_PKTINFO};
    Control control = {{0}};
    memcpy(control.bytes, &header, sizeof header);
    memcpy(control.bytes + CMSG_LEN(0), &info, sizeof info);
    struct iovec piece = {data, size};
    const struct msghdr message = message_of(&peer, &piece, &control);
    return sendmsg((int)socket.handle, &message, MSG_DONTWAIT) >= 0;
}

bool socket_is_backed_up(Socket socket) {
    uint32_t memory[SK_MEMINFO_VARS] = {0};
    socklen_t size = sizeof memory;
    return getsockopt((int)socket.handle, SOL_SOCKET, SO_MEMINFO, memory, &size) == 0 &&
           memory[SK_MEMINFO_WMEM_ALLOC] > memory[SK_MEMINFO_SNDBUF] / 2;
}

// The kernel's timestamp uses the wall clock, which may have been adjusted since.
Seconds socket_last_datagram_age(Socket socket) {
    struct timespec stamp;
    struct timespec now;
    if (ioctl((int)socket.handle, SIOCGSTAMPNS, &stamp) != 0 ||
        clock_gettime(CLOCK_REALTIME, &now) != 0) {
        return 0;
    }
    const Seconds age =
        (Seconds)(now.tv_sec - stamp.tv_sec) + (Seconds)(now.tv_nsec - stamp.tv_nsec) * 1e-9;
    return age > 0 && age < 0.1 ? age : 0;
}
