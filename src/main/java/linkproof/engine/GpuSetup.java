package linkproof.engine;

import java.util.List;
import java.util.Objects;
import linkproof.Refusal;
import linkproof.fabric.Gpus;
import linkproof.fabric.Memory;
import linkproof.fabric.Nic;
import linkproof.fabric.Transport;
import linkproof.glue.Context;
import linkproof.glue.GpuDriver;
import linkproof.glue.GpuException;
import linkproof.glue.Region;
import linkproof.glue.UcxException;
import linkproof.protocol.GpuSpec;
import linkproof.protocol.UcxRelease;

/** An engine's GPUs. Whatever stands in the way of their memory is a refusal; nothing falls back to the host's. */
final class GpuSetup {
    private final GpuSpec spec;
    private final Gpus gpus = Gpus.local();
    private final Memory kind;
    private final GpuDriver driver;
    private final List<String> addresses;

    GpuSetup(GpuSpec spec, UcxRelease release) {
        release.requireForGpuMemory();
        this.spec = spec;
        kind = spec.kind() != Memory.GPU
                ? spec.kind()
                : gpus.kind()
                        .orElseThrow(() -> new Refusal("There is no NVIDIA or AMD GPU on its PCI bus. "
                                + "Check `lspci`, or name the kind with --memory cuda or --memory rocm."));
        try {
            driver = kind == Memory.CUDA ? GpuDriver.cuda() : GpuDriver.rocm();
            addresses = driver.pciAddresses();
        } catch (GpuException e) {
            throw unavailable(e.getMessage());
        }
        if (addresses.isEmpty()) {
            throw unavailable("the driver shows no GPU");
        }
    }

    String ucxTransport() {
        return driver.ucxTransport();
    }

    /** Gives each NIC its GPU, among those that the driver shows. An RDMA NIC that cannot reach it is out of service. */
    List<Nic> assign(List<Nic> nics, Transport transport) {
        List<Nic> paired =
                spec.chosen().isEmpty() ? gpus.nearest(nics, addresses) : gpus.named(nics, spec.chosen(), addresses);
        return paired.stream()
                .map(nic -> transport != Transport.RDMA
                                || !nic.isUp()
                                || gpus.hasPeerMemory(kind)
                                || driver.exportsDmaBuf(ordinal(nic))
                        ? nic
                        : nic.outOfService(
                                Nic.State.GPU_UNUSABLE,
                                "It cannot reach GPU memory, as the node has neither a peer-memory module "
                                        + "(such as nvidia_peermem) nor dma-buf support"))
                .toList();
    }

    /** Call on the NIC's thread, before UCX is opened there. */
    void use(Nic nic) {
        try {
            driver.use(ordinal(nic));
        } catch (GpuException e) {
            throw unavailable(e.getMessage());
        }
        try {
            driver.tryAllocating(spec.bytesPerNic());
        } catch (GpuException e) {
            throw tooLittle(spec.bytesPerNic(), e);
        }
    }

    /** Refuses a UCX that cannot use this memory, or a NIC that cannot register the largest buffer of it. */
    void require(Context context) {
        if (!context.supports(driver)) {
            throw new Refusal("This UCX has no support for " + kind + " memory, or could not load it. "
                    + "Set LINKPROOF_UCX to one for which `ucx_info -d` lists " + ucxTransport() + ".");
        }
        try {
            allocate(context, spec.bytesPerNic()).close();
        } catch (UcxException e) {
            throw new Refusal(
                    "Its " + kind + " memory cannot be registered with the NIC (" + e.getMessage()
                            + "). Check the peer-memory module or dma-buf support, the IOMMU, and the size of the GPU's BAR",
                    e);
        }
    }

    Region allocate(Context context, long bytes) {
        try {
            return context.allocate(bytes, driver);
        } catch (GpuException e) {
            throw tooLittle(bytes, e);
        }
    }

    private static Refusal tooLittle(long bytes, GpuException cause) {
        return new Refusal(
                bytes + " bytes of GPU memory cannot be had (" + cause.getMessage()
                        + "). Use smaller messages, or end what else is using the GPU.",
                cause);
    }

    private int ordinal(Nic nic) {
        return addresses.indexOf(Objects.requireNonNull(nic.gpu()).address());
    }

    private Refusal unavailable(String why) {
        return new Refusal("There is no " + kind + " memory to be had: " + why + ". Check `"
                + (kind == Memory.CUDA ? "nvidia-smi" : "rocm-smi") + "`, and that the job was given a GPU.");
    }
}
