"""The Python module on a queue and on arrays that PyOpenCL made."""

import pyopencl
import pyopencl.array
import satin
from support import Files, np, scene


class OwnQueue(Files):
    @classmethod
    def setUpClass(cls):
        pocl = next(one for one in pyopencl.get_platforms() if "Portable" in one.name)
        cls.device = pocl.get_devices()[0]
        cls.queue = pyopencl.CommandQueue(pyopencl.Context([cls.device]))

    def upload(self, pixels):
        return pyopencl.array.to_device(self.queue, pixels)

    def test_a_device_array_gives_a_device_array_with_the_same_bytes(self):
        for pixels in (
            scene((45, 71, 3), np.uint8),
            scene((45, 71), np.uint16),
            scene((45, 71, 4), np.uint8),
        ):
            array = self.upload(pixels)
            result = satin.surface_blur(array, 3, 40)
            self.assertIs(result.queue, self.queue)
            self.assert_same(result.get(), satin.surface_blur(pixels, 3, 40))
            self.assert_same(array.get(), pixels)

    def test_whole_edits_and_statistics_work_on_a_crop(self):
        pixels, mask = scene((60, 80, 3), np.uint8), scene((50, 61), np.uint8, seed=2)
        crop, expected = self.upload(pixels)[4:54, 7:68], pixels[4:54, 7:68]
        layers = [{"operation": "denoise"}, {"threshold": "auto", "mask": mask}, {"radius": 2, "amount": 50}]
        for recipe in ({"layers": layers}, {"layers": layers[1:]}, {"layers": layers[2:], "border": "wrap"}):
            self.assert_same(satin.apply(crop, recipe).get(), satin.apply(expected, recipe))
        self.assertEqual(satin.statistics(crop).mean, satin.statistics(expected).mean)

    def test_it_waits_for_writes_on_another_queue_and_takes_an_unordered_one(self):
        pixels = scene((45, 71, 3), np.uint8)
        array = self.upload(np.zeros_like(pixels))
        unordered = pyopencl.CommandQueue(
            self.queue.context, properties=pyopencl.command_queue_properties.OUT_OF_ORDER_EXEC_MODE_ENABLE
        )
        satin.surface_blur(array, passes=2, queue=unordered).finish()
        gate = pyopencl.UserEvent(self.queue.context)
        array.add_event(
            pyopencl.enqueue_copy(self.queue, array.data, pixels, is_blocking=False, wait_for=[gate])
        )
        result = satin.surface_blur(array, passes=2, queue=unordered)
        gate.set_status(pyopencl.command_execution_status.COMPLETE)
        self.assert_same(result.get(), satin.surface_blur(pixels, passes=2))

    def test_a_numpy_array_can_run_on_the_queue(self):
        pixels = scene((45, 71, 3), np.uint8)
        self.assert_same(satin.surface_blur(pixels[::-1], queue=self.queue), satin.surface_blur(pixels[::-1]))

    def test_what_cannot_work_is_named(self):
        array = self.upload(scene((8, 9, 3), np.uint8))
        foreign = pyopencl.CommandQueue(pyopencl.Context([self.device]))
        for kind, words, call in (
            (ValueError, "another context", lambda: satin.denoise(array, queue=foreign)),
            (ValueError, "no queue", lambda: satin.denoise(array.with_queue(None))),
            (ValueError, "strides", lambda: satin.denoise(array[:, ::2])),
            (ValueError, "its own device", lambda: satin.denoise(array, "cpu")),
            (TypeError, "float32", lambda: satin.denoise(self.upload(np.zeros((3, 3), np.float32)))),
        ):
            with self.subTest(words), self.assertRaisesRegex(kind, words):
                call()
