/** Servers as sysfs shows them, healthy and faulty, and a way to run the command on them. */
package linkproof.hosts;
