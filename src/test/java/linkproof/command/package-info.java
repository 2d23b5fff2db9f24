/** Tests of the built command, with real processes and real UCX. */
package linkproof.command;
