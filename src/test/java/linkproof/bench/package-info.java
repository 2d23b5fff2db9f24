/** The benchmarks of {@code make bench}. Each has a main method, and prints its figures beside their targets. */
package linkproof.bench;
