/** A seeded fabric in virtual time, under the real run loop, coordinator and diagnosis. */
package linkproof.simulation;
