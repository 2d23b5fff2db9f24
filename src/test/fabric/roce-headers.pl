# Prints the type of service and UDP source port of each kind of RoCE data packet that an interface sends, once each.
use strict;
use warnings;

my ($AF_PACKET, $SOCK_DGRAM, $ETH_P_ALL, $OUTGOING, $ROCE_PORT) = (17, 2, 0x0300, 4, 4791);
my ($wanted_index) = @ARGV;
socket(my $tap, $AF_PACKET, $SOCK_DGRAM, $ETH_P_ALL) or die "socket: $!";
$| = 1;
print "listening\n";
my %seen;
while (my $from = recv($tap, my $packet, 2048, 0)) {
    my ($index, $direction) = unpack('x4 l x2 C', $from);
    next if $index != $wanted_index || $direction != $OUTGOING || length($packet) < 1024;
    my ($service, $source_port, $port) = unpack('x C x18 n n', $packet);
    print "$service $source_port\n" if $port == $ROCE_PORT && !$seen{"$service $source_port"}++;
}
