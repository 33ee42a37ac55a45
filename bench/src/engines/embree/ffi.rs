//! The part of Embree 4's C API that the benchmark calls, behind a safe interface.
//!
//! Layouts are those of Embree's default configuration, which has one level of instancing.

use std::ffi::{c_char, c_void};
use std::ptr;

type Handle = *mut c_void;

const GEOMETRY_TYPE_TRIANGLE: u32 = 0;
const GEOMETRY_TYPE_QUAD: u32 = 1;
const GEOMETRY_TYPE_SPHERE_POINT: u32 = 50;
const BUFFER_TYPE_INDEX: u32 = 0;
const BUFFER_TYPE_VERTEX: u32 = 1;
const FORMAT_UINT3: u32 = 0x5003;
const FORMAT_UINT4: u32 = 0x5004;
const FORMAT_FLOAT3: u32 = 0x9003;
const FORMAT_FLOAT4: u32 = 0x9004;
const RAY_QUERY_FLAG_COHERENT: u32 = 1 << 16;
const FEATURE_FLAG_ALL: u32 = u32::MAX;
const INVALID_GEOMETRY_ID: u32 = u32::MAX;

/// The geometry ids in a [`Tracer`].
const FACES: u32 = 0;
const SPHERES: u32 = 1;

#[link(name = "embree4")]
unsafe extern "C" {
    fn rtcNewDevice(config: *const c_char) -> Handle;
    fn rtcGetDeviceError(device: Handle) -> u32;
    fn rtcReleaseDevice(device: Handle);
    fn rtcNewScene(device: Handle) -> Handle;
    fn rtcSetSceneBuildQuality(scene: Handle, quality: Quality);
    fn rtcCommitScene(scene: Handle);
    fn rtcReleaseScene(scene: Handle);
    fn rtcNewGeometry(device: Handle, kind: u32) -> Handle;
    fn rtcSetNewGeometryBuffer(
        geometry: Handle,
        kind: u32,
        slot: u32,
        format: u32,
        stride: usize,
        count: usize,
    ) -> *mut c_void;
    fn rtcCommitGeometry(geometry: Handle);
    fn rtcAttachGeometryByID(scene: Handle, geometry: Handle, id: u32);
    fn rtcReleaseGeometry(geometry: Handle);
    fn rtcIntersect1(scene: Handle, ray: *mut c_void, arguments: *mut Arguments);
    fn rtcIntersect8(valid: *const i32, scene: Handle, rays: *mut c_void, with: *mut Arguments);
    fn rtcIntersect16(valid: *const i32, scene: Handle, rays: *mut c_void, with: *mut Arguments);
}

/// Its corners, in order around it.
pub(super) type Quad = [[f32; 3]; 4];

/// `RTCBuildQuality`.
#[derive(Clone, Copy, Debug)]
#[repr(u32)]
pub(super) enum Quality {
    Medium = 1,
    High = 2,
}

/// `RTCIntersectArguments`.
#[repr(C)]
struct Arguments {
    flags: u32,
    feature_mask: u32,
    context: *mut c_void,
    filter: *const c_void,
    intersect: *const c_void,
}

/// `RTCRayHit`, `RTCRayHit8` or `RTCRayHit16`, for rays from the origin.
#[repr(C, align(64))]
pub(super) struct Packet<const N: usize> {
    origin: [[f32; N]; 3],
    near: [f32; N],
    direction: [[f32; N]; 3],
    time: [f32; N],
    far: [f32; N],
    mask: [u32; N],
    id: [u32; N],
    flags: [u32; N],
    normal: [[f32; N]; 3],
    uv: [[f32; N]; 2],
    primitive: [u32; N],
    geometry: [u32; N],
    instance: [u32; N],
    instance_primitive: [u32; N],
}

/// -1 for each lane in use. Embree loads it as an aligned vector.
#[repr(C, align(64))]
struct Valid<const N: usize>([i32; N]);

impl<const N: usize> Packet<N> {
    pub(super) fn new() -> Self {
        Self {
            origin: [[0.0; N]; 3],
            near: [0.0; N],
            direction: [[1.0; N]; 3],
            time: [0.0; N],
            far: [0.0; N],
            mask: [u32::MAX; N],
            id: [0; N],
            flags: [0; N],
            normal: [[0.0; N]; 3],
            uv: [[0.0; N]; 2],
            primitive: [0; N],
            geometry: [INVALID_GEOMETRY_ID; N],
            instance: [INVALID_GEOMETRY_ID; N],
            instance_primitive: [INVALID_GEOMETRY_ID; N],
        }
    }

    /// Starts a new ray in `lane`.
    #[inline]
    pub(super) fn aim(&mut self, lane: usize, direction: [f32; 3]) {
        for (column, part) in self.direction.iter_mut().zip(direction) {
            column[lane] = part;
        }
        self.far[lane] = f32::INFINITY;
        self.geometry[lane] = INVALID_GEOMETRY_ID;
    }

    /// The index of what the ray in `lane` met first, if that is a face.
    #[inline]
    pub(super) fn face(&self, lane: usize) -> Option<usize> {
        (self.geometry[lane] == FACES).then_some(self.primitive[lane] as usize)
    }
}

/// A committed scene of faces and spheres, with its device.
pub(super) struct Tracer {
    device: Handle,
    scene: Handle,
}

impl Tracer {
    /// The faces are triangles or quads. A sphere is its centre and radius. Panics if Embree
    /// reports an error.
    pub(super) fn new<const CORNERS: usize>(
        faces: &[[[f32; 3]; CORNERS]],
        spheres: &[[f32; 4]],
        quality: Quality,
    ) -> Self {
        let (kind, format) = match CORNERS {
            3 => (GEOMETRY_TYPE_TRIANGLE, FORMAT_UINT3),
            4 => (GEOMETRY_TYPE_QUAD, FORMAT_UINT4),
            _ => unreachable!("Embree has no such face"),
        };
        let vertices = faces.as_flattened();
        let indices: Vec<[u32; CORNERS]> = (0..vertices.len() as u32)
            .step_by(CORNERS)
            .map(|first| std::array::from_fn(|corner| first + corner as u32))
            .collect();
        // SAFETY: Embree reports a null handle as an error, and none is used after its release.
        // Each format describes its buffer's items, and every index names a vertex.
        unsafe {
            // One thread, so that no idle worker spins while others are timed.
            let device = rtcNewDevice(c"threads=1".as_ptr());
            assert!(!device.is_null(), "Embree cannot make a device");
            let scene = rtcNewScene(device);
            rtcSetSceneBuildQuality(scene, quality);

            let mesh = rtcNewGeometry(device, kind);
            fill(mesh, BUFFER_TYPE_VERTEX, FORMAT_FLOAT3, vertices);
            fill(mesh, BUFFER_TYPE_INDEX, format, &indices);
            // Embree makes no empty buffer.
            let points = (!spheres.is_empty()).then(|| {
                let points = rtcNewGeometry(device, GEOMETRY_TYPE_SPHERE_POINT);
                fill(points, BUFFER_TYPE_VERTEX, FORMAT_FLOAT4, spheres);
                (points, SPHERES)
            });
            for (geometry, id) in points.into_iter().chain([(mesh, FACES)]) {
                rtcCommitGeometry(geometry);
                rtcAttachGeometryByID(scene, geometry, id);
                rtcReleaseGeometry(geometry);
            }
            rtcCommitScene(scene);
            let error = rtcGetDeviceError(device);
            assert!(error == 0, "Embree's build failed with RTCError {error}");
            Self { device, scene }
        }
    }

    /// Finds the closest hit of each of the first `rays` rays.
    #[inline]
    pub(super) fn intersect<const N: usize>(
        &self,
        packet: &mut Packet<N>,
        rays: usize,
        is_coherent: bool,
    ) {
        const { assert!(matches!(N, 1 | 8 | 16)) };
        let valid = Valid::<N>(std::array::from_fn(|lane| -i32::from(lane < rays)));
        let mut arguments = Arguments {
            flags: u32::from(is_coherent) * RAY_QUERY_FLAG_COHERENT,
            feature_mask: FEATURE_FLAG_ALL,
            context: ptr::null_mut(),
            filter: ptr::null(),
            intersect: ptr::null(),
        };
        let packet = ptr::from_mut(packet).cast();
        // SAFETY: The scene is committed, and the packet and mask have the layout and alignment for
        // `N` rays.
        unsafe {
            match N {
                1 => rtcIntersect1(self.scene, packet, &mut arguments),
                8 => rtcIntersect8(valid.0.as_ptr(), self.scene, packet, &mut arguments),
                _ => rtcIntersect16(valid.0.as_ptr(), self.scene, packet, &mut arguments),
            }
        }
    }
}

impl Drop for Tracer {
    fn drop(&mut self) {
        // SAFETY: This is the only owner of both.
        unsafe {
            rtcReleaseScene(self.scene);
            rtcReleaseDevice(self.device);
        }
    }
}

/// Copies `items` into a new buffer of `geometry`.
///
/// # Safety
///
/// `geometry` is live, and `format` describes `T`.
unsafe fn fill<T: Copy>(geometry: Handle, kind: u32, format: u32, items: &[T]) {
    // SAFETY: A buffer that is not null has room for `items`, and is aligned to 16 bytes.
    unsafe {
        let buffer =
            rtcSetNewGeometryBuffer(geometry, kind, 0, format, size_of::<T>(), items.len());
        assert!(!buffer.is_null(), "Embree cannot make a buffer");
        ptr::copy_nonoverlapping(items.as_ptr(), buffer.cast(), items.len());
    }
}
